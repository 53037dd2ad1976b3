import sys

from eval_ud.cli import main

sys.exit(main())
