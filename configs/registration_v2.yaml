description: The experimental registration of ops, which lets the linker drop unused ones.
order: 41
only: tensorflow
flags: ["--//tensorflow:enable_registration_v2"]
