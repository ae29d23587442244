# The release whose headers and libraries the ops are built against.
tensorflow: 2.21.0

# The Bazel targets behind each --artifact, and behind `tfnative test`.
targets:
  wheel: //:wheel
  kernels: //example_ops:libraries
  test: //...

# Each case runs one op from the built artifact, through TensorFlow's C API.
smoke:
  - name: soft_threshold
    op: SoftThreshold
    devices: [cpu, gpu]
    attrs: {threshold: 0.5}
    inputs:
      - {dtype: float32, values: [[-2, -0.5, 0], [0.25, 0.75, 3]]}
    outputs:
      - {dtype: float32, values: [[-1.5, 0, 0], [0, 0.25, 2.5]]}

  - name: running_max
    op: RunningMax
    inputs:
      - {dtype: int32, values: [[1, 3, 2, 5], [-4, -7, 0, -1]]}
    outputs:
      - {dtype: int32, values: [[1, 3, 3, 5], [-4, -4, 0, 0]]}
