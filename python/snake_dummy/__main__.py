import sys

from snake_dummy._cli import main

if __name__ == "__main__":
    sys.exit(main())
