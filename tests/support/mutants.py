"""Mutation testing: small wrong edits to the solution regions of an answer cell."""

import ast
import copy
import difflib

from tilelab.checking.solutions import SOLUTION

OPERATOR_MUTATIONS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Mod, ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitAnd],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
# Words of a name that are easily confused. Each also matches inside a name: tile_width, start_x.
WORD_PAIRS = """x:y dx:dy ax:ay bx:by vx:vy x0:y0 x1:y1 x2:y2 q:r dq:dr a:b width:height w:h
left:top right:bottom left:right top:bottom column:row columns:rows across:down start:goal
start:end old:new margin:spacing min:max any:all floor:ceil popleft:pop"""


def generate_mutants(source):
    """Yield (changed line, mutated source) for each mutant of an answer cell."""
    tree = ast.parse(source)
    original = ast.unparse(tree)
    line_numbers = get_solution_line_numbers(source)
    names = {get_name(node) for node in ast.walk(tree)} | {"min", "max", "any", "all", "pop"}
    names |= {"floor", "ceil"} if "math" in names else set()
    seen = {original}
    for index, node in enumerate(ast.walk(tree)):
        if getattr(node, "lineno", None) not in line_numbers:
            continue
        for replacement in generate_replacements(node, names):
            mutated = ast.unparse(replace_node(tree, index, replacement))
            if mutated not in seen:
                seen.add(mutated)
                yield describe_change(original, mutated), mutated


def replace_returns_with_prints(source):
    """Return the cell with each `return value` of an exercise's function as `print(value)`."""
    tree = ast.parse(source)
    line_numbers = get_solution_line_numbers(source)
    owners = [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]
    functions = [n for owner in owners for n in owner.body if isinstance(n, ast.FunctionDef)]

    class ReturnReplacer(ast.NodeTransformer):
        def visit_FunctionDef(self, node):
            return node  # a nested helper keeps its returns

        def visit_Return(self, node):
            return ast.Expr(ast.Call(ast.Name("print"), [node.value])) if node.value else node

    for function in functions:
        returns = [n for n in ast.walk(function) if isinstance(n, ast.Return) and n.value]
        if returns and max(node.lineno for node in returns) in line_numbers:
            ReturnReplacer().generic_visit(function)
    return ast.unparse(tree)


def get_solution_line_numbers(source):
    line_numbers = set()
    for region in SOLUTION.finditer(source):
        first = source.count("\n", 0, region.start()) + 1
        line_numbers.update(range(first, first + region[0].count("\n")))
    return line_numbers


def generate_replacements(node, names):
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            for operator in OPERATOR_MUTATIONS.get(type(node.op), ()):
                yield copy.replace(node, op=operator())
        case ast.Compare():
            for index, old in enumerate(node.ops):
                for operator in OPERATOR_MUTATIONS[type(old)]:
                    operators = [*node.ops[:index], operator(), *node.ops[index + 1 :]]
                    yield copy.replace(node, ops=operators)
        case ast.UnaryOp(op=ast.Not() | ast.USub() | ast.Invert()):
            yield node.operand
        case ast.Call(func=ast.Name(id="abs"), args=[argument]):
            yield argument
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
            yield ast.Constant(value - 1)
        case ast.Name(ctx=ast.Load()):
            yield from (ast.Name(name) for name in list_confusable_names(node.id, names))
        case ast.Attribute(ctx=ast.Load()):
            yield from (copy.replace(node, attr=n) for n in list_confusable_names(node.attr, names))
        case ast.Tuple(elts=[first, second]):
            yield copy.replace(node, elts=[second, first])
    match node:
        case ast.BoolOp():
            for index in range(len(node.values)):
                yield copy.replace(node, values=node.values[:index] + node.values[index + 1 :])
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Break() | ast.Continue():
            yield ast.Pass()
        case ast.Assign() | ast.If(orelse=[]):
            yield ast.Pass()


def get_name(node):
    return getattr(node, "id", None) or getattr(node, "arg", None) or getattr(node, "attr", None)


def list_confusable_names(name, names):
    words = name.split("_")
    swapped = set()
    for pair in WORD_PAIRS.split():
        first, second = pair.split(":")
        opposite = {first: second, second: first}
        swapped.add("_".join(opposite.get(word, word) for word in words))
    return sorted(swapped & names - {name})


def replace_node(tree, index, replacement):
    """Return a copy of `tree` in which node number `index` of ast.walk is `replacement`."""
    tree = copy.deepcopy(tree)
    target = list(ast.walk(tree))[index]

    class Replacer(ast.NodeTransformer):
        def visit(self, node):
            return replacement if node is target else self.generic_visit(node)

    return ast.fix_missing_locations(Replacer().visit(tree))


def describe_change(original, mutated):
    differences = list(difflib.ndiff(original.splitlines(), mutated.splitlines()))
    added = next(line[2:].strip() for line in differences if line[0] == "+")
    removed = next(line[2:].strip() for line in differences if line[0] == "-")
    return f"without {removed}" if added == "pass" else added
