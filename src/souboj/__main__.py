from souboj.cli.main import main

raise SystemExit(main())
