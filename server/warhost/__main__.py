from warhost.cli import main

main()
