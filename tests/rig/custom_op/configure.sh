#!/bin/sh
# Stands for a script that asks questions, and writes TF_HEADER_DIR and its kin into .bazelrc.
exit 1
