"""What people fill in to open a table, and the choice of house rules that other forms share."""

from .rule_choice import HouseRulesField
from .tables import NewTableForm, PlayNowForm

__all__ = ["HouseRulesField", "NewTableForm", "PlayNowForm"]
