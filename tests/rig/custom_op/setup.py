from setuptools import Distribution, setup


class Binary(Distribution):
    def has_ext_modules(self):
        return True


setup(name="ops", version="1", packages=["kernels"], package_data={"": ["*.so"]}, distclass=Binary)
