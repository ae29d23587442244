description: Optimised code for the CPU. The default.
order: 10
conflicts: [cuda]
