import argparse
import json
import sys

from .tools import answer_judge


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m games.scala40", description="Scala 40 engine tools."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("judge", help="read a position and a move per line; answer in JSON")
    parser.parse_args()
    for line in sys.stdin.buffer:
        print(json.dumps(answer_judge(line)), flush=True)


if __name__ == "__main__":
    main()
