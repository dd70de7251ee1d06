from factsieve.cli import main

raise SystemExit(main())
