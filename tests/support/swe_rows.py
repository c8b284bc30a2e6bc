"""Instances in the format of SWE-bench Pro, and an image that they run in."""

import json

RUN_SCRIPT = 'for file in ${1//,/ }; do PYTHONPATH=. python3 -B "$file"; done\n'
PARSER = """import json, sys
lines = [line.split() for line in open(sys.argv[1])]
tests = [{"name": words[0], "status": words[1]} for words in lines if len(words) == 2]
json.dump({"tests": tests}, open(sys.argv[3], "w"))
"""
PATCH = """diff --git a/rates.py b/rates.py
--- a/rates.py
+++ b/rates.py
@@ -1,2 +1,2 @@
-VAT = 19
+VAT = 20
 DUTY = 3
"""
# As in the real images, the commit with the fix and its tests is there, and is not checked out.
REPOSITORY = """set -e
export GIT_AUTHOR_DATE=2020-01-01T00:00:00Z GIT_COMMITTER_DATE=2020-01-01T00:00:00Z
commit() { git add -A; git -c user.name=t -c user.email=t@example.org commit -qm "$1"; git tag $1; }
check() { echo "import rates; print('$1', 'PASSED' if rates.$1 == $2 else 'FAILED')" >test_$1.py; }
git init -q
printf 'VAT = 19\\nDUTY = 3\\n' >rates.py; check DUTY 3; commit base
printf 'VAT = 20\\nDUTY = 3\\n' >rates.py; check VAT 20; commit fix
git checkout -q base
echo built >untracked.txt
"""


def row(name="instance_shop-1", **changes):
    columns = {
        "instance_id": name,
        "repo": "Acme/shop",
        "base_commit": "a" * 40,
        "problem_statement": "The VAT rate is out of date.",
        "requirements": "It is 20 now, “by law”.",
        "interface": None,
        "created_at": "2024-01-01T00:00:00Z",
        "patch": PATCH,
        "test_patch": "",
        "fail_to_pass": "['VAT']",
        "pass_to_pass": '["DUTY"]',
        "before_repo_set_cmd": "exit 1\ngit checkout fix -- test_VAT.py test_DUTY.py\n",
        "selected_test_files_to_run": '["test_VAT.py", "test_DUTY.py"]',
        "run_script": RUN_SCRIPT,
        "parsing_script": PARSER,
    }
    return columns | changes


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(each) + "\n" for each in rows))
    return str(path)
