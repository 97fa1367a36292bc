"""What axe-core finds wrong with a page's accessibility."""

from .programs import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def serious_faults(visitor):
    visitor.page.evaluate(AXE.read_text())
    violations = visitor.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [
        (visitor.page.url, found["id"], [node["html"] for node in found["nodes"]][:3])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
