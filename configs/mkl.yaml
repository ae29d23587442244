description: oneDNN with OpenMP, for x86.
order: 32
only: tensorflow
machine: x86_64
tensorflow:
  configs: [mkl]
