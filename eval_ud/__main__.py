from eval_ud.cli import program

program()
