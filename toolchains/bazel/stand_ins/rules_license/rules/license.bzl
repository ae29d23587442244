def license(name, **_):
    native.filegroup(name = name)
