from tavern.cli import main

raise SystemExit(main())
