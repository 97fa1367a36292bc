"""Keeping parts of an ordinary page fresh, with markup that `static/js/fragments.js` swaps in."""
