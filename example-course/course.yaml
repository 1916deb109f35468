version: 1
title: Programming 1
timezone: Europe/Berlin
# Its ids are the students' names as users. These students are invented.
roster: roster.csv
staff: {teachers: [teacher], assistants: [assistant]}
# For the term. Each puts one deadline off by a day, and is spent only where it gains points.
late_days: 3
assignments: [homework.yaml, exam.yaml]
