from madminute.cli import run

run()
