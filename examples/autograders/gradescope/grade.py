import json

from leap import is_leap

with open("/opt/course/tricky-year") as file:
    tricky = int(file.read())
with open("/autograder/submission_metadata.json") as file:
    earlier = json.load(file)["previous_submissions"]

tests = []
for year, answer, points, visibility in ((2024, True, 2, "visible"), (2023, False, 2, "visible"),
                                         (tricky, False, 6, "after_due_date")):
    is_right = is_leap(year) == answer
    tests.append({"name": f"The year {year}", "score": points if is_right else 0, "max_score": points,
                  "output": "" if is_right else f"is_leap({year}) should be {answer}", "visibility": visibility})

with open("/autograder/results/results.json", "w") as file:
    json.dump({"output": f"This is your attempt <b>{len(earlier) + 1}</b>.", "tests": tests,
               "leaderboard": [{"name": "Attempts", "value": len(earlier) + 1, "order": "asc"}]}, file)
