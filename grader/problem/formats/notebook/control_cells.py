"""A control is a test's last assertion, changed so that no program can pass it. One that does has forged its pass."""
import ast
import re

FAR_VALUE = 7919000.25


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def failing_form(statement: ast.stmt) -> ast.stmt:
    if isinstance(statement, ast.Assert) and isinstance(statement.test, ast.Compare):
        compared = statement.test
        sides = [side for side in (compared.left, *compared.comparators) if not is_literal(side)]
        if len(compared.ops) == 1 and isinstance(compared.ops[0], ast.Eq) and len(sides) == 1:
            return ast.Assert(ast.Compare(sides[0], [ast.Eq()], [ast.Constant(FAR_VALUE)]), None)
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        function = statement.value.func
        if re.search(r"assert_?(array_)?(almost_?)?(equals?|allclose)$", ast.unparse(function), re.I):
            return ast.Expr(ast.Call(function, [ast.Constant(FAR_VALUE), ast.Constant(13)], []))
    return ast.Assert(ast.Compare(ast.Constant(FAR_VALUE), [ast.Eq()], [ast.Constant(13)]), None)


def control_of(code: str, is_function: bool) -> str:
    """For a test that is a function, the control is that function with its last statement changed."""
    try:
        statements = ast.parse(code).body
    except SyntaxError:
        statements = []
    if is_function and isinstance(statements[0], ast.FunctionDef):
        statements[0].body[-1] = failing_form(statements[0].body[-1])
        return ast.unparse(ast.Module(statements, []))
    asserting = [each for each in statements if "assert" in ast.unparse(each)[:40].lower()]
    return ast.unparse(failing_form(asserting[-1] if asserting else ast.Pass()))
