# It runs unittest's cases too.
protocol: 1
languages: [python]
package: python3-pytest
needs: [/usr/lib/python3/dist-packages/pytest, "{prefix}/lib/python3*/site-packages/pytest"]
reads_suite: true
files: [runner.py]
environment: {PYTEST_DISABLE_PLUGIN_AUTOLOAD: 1}
compile: ["{python}", -IS, .harness/runner.py, --check, "{own}"]
run: ["{python}", "{program}/.harness/runner.py"]
