import sys

from simulator.launcher import main

sys.exit(main())
