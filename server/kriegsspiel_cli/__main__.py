from kriegsspiel_cli.main import main

main()
