from mechsite.cli import main

main()
