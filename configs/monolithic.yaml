description: One library, without libtensorflow_framework. It cannot load custom ops.
order: 40
only: tensorflow
tensorflow:
  configs: [monolithic]
