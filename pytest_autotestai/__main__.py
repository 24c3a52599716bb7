import sys

from pytest_autotestai.cli import main

sys.exit(main())
