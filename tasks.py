"""The Invoke namespace of this checkout: the product's tasks, and dev.*."""

import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent / "src"), str(Path(__file__).parent)]

try:
    from dev.tasks import namespace as dev_namespace
    from tfnative.cli.tasks import namespace as product_namespace
except ModuleNotFoundError as error:
    print(f"error: {error}.\n  fix: Run ./invokew, or `pip install -e .` first.", file=sys.stderr)
    sys.exit(3)

namespace = product_namespace()
namespace.add_collection(dev_namespace(), "dev")

if __name__ == "__main__":
    from tfnative.cli.program import main

    main(namespace, "./invokew")
