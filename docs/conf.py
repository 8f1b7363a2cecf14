from docutils import nodes
from math_core import LatexToMathML

project = "gsptutor"
copyright = "2027, the gsptutor developers"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_typehints = "none"
html_theme = "furo"
html_title = "gsptutor"
html_math_renderer = "mathml"


def write_mathml(translator, node):
    """Write a formula as MathML, so that the manual needs no script from the network."""
    is_block = isinstance(node, nodes.math_block)
    translator.body.append(
        LatexToMathML().convert_with_local_state(node.astext(), displaystyle=is_block)
    )
    raise nodes.SkipNode


def setup(app):
    app.add_html_math_renderer("mathml", (write_mathml, None), (write_mathml, None))
