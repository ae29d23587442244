toolchain_type(name = "none")

[
    toolchain(
        name = name,
        toolchain = ":none",
        toolchain_type = ":none",
    )
    for name in [
        "runtime_toolchain_definition",
        "bootstrap_runtime_toolchain_definition",
    ]
]
