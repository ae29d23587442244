description: For this machine's CPU alone.
order: 51
flags: [--copt=-march=native]
