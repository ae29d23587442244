"""From settings and a workspace to a Plan. Nothing here starts or downloads anything."""
