from bistand_sheet.cli import main

main()
