import argparse
import json
import sys
from functools import partial
from pathlib import Path

from . import arena, tools, verify
from .bots import LEVELS
from .json_input import BadInput


def main() -> None:
    arguments = _parser().parse_args()
    if arguments.command == "verify":
        _verify(arguments.file)
    elif arguments.command == "arena":
        levels = (arguments.first, arguments.second)
        print(arena.report(levels, deals=arguments.deals, seed=arguments.seed))
    else:
        tool = {"judge": tools.judge_tool, "solve": tools.solve_tool}.get(arguments.command)
        tool = tool or partial(tools.play_tool, level=arguments.level)
        for line in sys.stdin.buffer:
            print(json.dumps(tools.answer(line, tool)), flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m games.scala40", description="Scala 40 engine tools."
    )
    command = parser.add_subparsers(dest="command", required=True).add_parser
    command("judge", help="read a position and a move per line; answer in JSON")
    command("solve", help="read a drawn position per line; answer with the best turn")
    play = command("play", help="read a position per line; answer with a bot's move")
    play.add_argument("--level", choices=LEVELS, default="medium")
    command("verify", help="check a downloaded game record").add_argument("file", type=Path)
    match = command("arena", help="play two bots against each other on paired deals")
    match.add_argument("first", choices=LEVELS, nargs="?", default="expert")
    match.add_argument("second", choices=LEVELS, nargs="?", default="medium")
    match.add_argument("--deals", type=_deal_count, default=2000, help="default: %(default)s")
    match.add_argument("--seed", default="arena", help="any text; default: %(default)s")
    return parser


def _deal_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 4 or int(text) % 2:
        raise argparse.ArgumentTypeError("deals are played in pairs: give an even number from 4 up")
    return int(text)


def _verify(path: Path) -> None:
    try:
        print(verify.check(path.read_bytes()))
    except OSError as error:
        sys.exit(f"Cannot read {path}: {error.strerror}")
    except BadInput as error:
        sys.exit(f"Not a game record: {error}")
    except verify.Mismatch as error:
        sys.exit(f"Mismatch: {error}")


if __name__ == "__main__":
    main()
