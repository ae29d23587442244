"""Side-by-side timings. `./invokew dev.bench` runs every bench_* module."""
