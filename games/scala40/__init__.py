"""The rules of Scala 40 as immutable values and pure functions.

Cards make melds, steps make a turn, turns make a deal and deals make a match. Other programs
reach the rules through `python -m games.scala40`; the modules here are private to the portal.
"""
