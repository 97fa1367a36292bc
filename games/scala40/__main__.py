import argparse
import json
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from . import arena, tools, verify
from .bots import LEVELS
from .house_rules import HouseRule
from .json_input import BadInput
from .match import FEWEST_SEATS, MOST_SEATS, Mode, Terms
from .pairs import SEATS_IN_PAIRS

_USUAL_TARGET = {Mode.POINTS: 101, Mode.DEALS: 3}


def main() -> None:
    arguments = _parser().parse_args()
    named = [getattr(arguments, name, "") for name in ("command", "level", "first", "second")]
    if {"master", "master" + arena.ALONE, "review"} & set(named) and not find_spec("numpy"):
        sys.exit("The master and the review need numpy: pip install numpy")
    if arguments.command == "verify":
        _verify(arguments.file)
    elif arguments.command == "arena":
        _arena(arguments)
    else:
        known = {"judge": tools.judge_tool, "solve": tools.solve_tool, "review": tools.review_tool}
        tool = known.get(arguments.command) or partial(tools.play_tool, level=arguments.level)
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
    command("review", help="read a position and its move per line; answer with the coach's mark")
    command("verify", help="check a downloaded game record").add_argument("file", type=Path)
    _arena_options(command("arena", help="play one bot against a table of another"))
    return parser


def _arena_options(match: argparse.ArgumentParser) -> None:
    match.add_argument("first", choices=LEVELS, nargs="?", default="expert")
    rivals = [*LEVELS, "expert" + arena.ALONE, "master" + arena.ALONE]
    match.add_argument("second", choices=rivals, nargs="?", default="medium")
    length = match.add_mutually_exclusive_group()
    length.add_argument("--deals", type=_count, default=2000, help="single deals; default: 2000")
    length.add_argument("--matches", type=_count, help="whole matches instead")
    match.add_argument("--mode", choices=list(map(str, Mode)), help="of a match; default: points")
    match.add_argument("--target", type=_count, help="its limit or its deals; default: 101 or 3")
    table = match.add_mutually_exclusive_group()
    table.add_argument("--seats", type=int, choices=range(FEWEST_SEATS, MOST_SEATS + 1), default=2)
    table.add_argument("--pairs", action="store_true", help="two of each level, as partners")
    rules = [str(rule) for rule in HouseRule if rule is not HouseRule.RE_ENTRY]
    match.add_argument("--rule", action="append", choices=rules, default=[], help="a house rule")
    match.add_argument("--seed", default="arena", help="any text; default: %(default)s")


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def _arena(arguments: argparse.Namespace) -> None:
    seats, games = arguments.seats, arguments.matches or arguments.deals
    if games < 2 * seats or games % seats:
        wanted = f"a multiple of {seats} from {2 * seats} up"
        _parser().error(f"each shuffle is played from every seat: give {wanted}")
    if (arguments.mode or arguments.target) and not arguments.matches:
        _parser().error("--mode and --target need --matches")
    mode, rules = Mode(arguments.mode or Mode.POINTS), frozenset(map(HouseRule, arguments.rule))
    seats = SEATS_IN_PAIRS if arguments.pairs else seats
    terms = Terms(seats, mode, arguments.target or _USUAL_TARGET[mode], rules, arguments.pairs)
    game = arena.whole_match if arguments.matches else arena.one_deal
    levels = (arguments.first, arguments.second)
    print(arena.report(levels, game, terms, games=games, seed=arguments.seed))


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
