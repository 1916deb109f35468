openapi: 3.1.0
info:
  title: grader
  version: '1'
  description: An operation's tag says who may use it. Within a course it is the lowest role, and what a caller may not know of is a 404. The header `X-Grader-View` with the value `student` lowers the caller's rights to a student's. `X-Grader-User`, a name in base64, makes a request by anyone else a 401. `details=true` on a course's route gives its assignments in full.
security: [token: []]
paths:
  /healthz:
    get:
      tags: [anyone]
      summary: Whether the daemon and its database work
      security: []
      responses:
        '200':
          description: "Ready"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /metrics:
    get:
      tags: [staff]
      summary: Metrics for Prometheus
      responses:
        '200':
          description: "The text format"
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/session:
    get:
      tags: [user]
      summary: Whether the session still holds
      responses:
        '200':
          description: "{name}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      tags: [user]
      summary: Start a session for the bearer token, in a cookie
      responses:
        '200':
          description: "As /api/v1/me"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      tags: [user]
      summary: End the session
      responses:
        '200':
          description: "Removed"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/me:
    get:
      tags: [user]
      summary: The user, and the languages
      responses:
        '200':
          description: "{name, full_name, staff, courses: how many, teaches, draft_key, languages: [{id, name, extensions, preferred, available}]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/problems:
    get:
      tags: [user]
      summary: The problems
      responses:
        '200':
          description: "{problems: [{id, title, limits, max_score, best: {score, attempts}}]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}:
    get:
      tags: [user]
      summary: One problem
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "The same without best, and with language_limits: {LANGUAGE: {time_ms, memory_kib}}, takes_input, statements: [{language, html, samples_shown}] and samples: [{name, input, answer, interaction?, attachments?: [{title, text}]}]. Where they apply, also languages: [id], starter: {LANGUAGE: [{name, text}]} and parts: {languages, files}. The first samples_shown samples are in the html."
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/submissions:
    post:
      tags: [user]
      summary: Submit a solution; 403 once an assignment has closed, or its attempts are used up
      parameters:
        - $ref: '#/components/parameters/InCourse'
        - $ref: '#/components/parameters/InAssignment'
        - {name: problem, in: query, required: true, schema: {type: string}, description: "The problem's id"}
        - {name: filename, in: query, schema: {type: string}, description: "Names the body, or is repeated for files that follow each other in it. Without it the body is JSON."}
        - {name: size, in: query, schema: {type: integer}, description: "For several files, the length of each in bytes"}
        - {name: language, in: query, schema: {type: string}, description: "By default, by the extension"}
        - {name: encoding, in: query, schema: {type: string}, description: "Of a source that is not Unicode"}
        - {name: all, in: query, schema: {type: boolean}, description: "Run every test; for staff"}
      requestBody:
        required: true
        description: "Source code, or {files: [{name, text}]}, where base64 may stand for text"
        content: {'*/*': {schema: {type: string, format: binary}}, application/json: {schema: {type: object}}}
      responses:
        '202':
          description: "{id}, once it is stored durably"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
    get:
      tags: [user]
      summary: A student's own submissions, or for staff everyone's, newest first
      parameters:
        - $ref: '#/components/parameters/InCourse'
        - $ref: '#/components/parameters/InAssignment'
        - {name: user, in: query, schema: {type: string}, description: "For staff"}
        - {name: search, in: query, schema: {type: string}, description: "For staff: part of an id or a full name"}
        - {name: problem, in: query, schema: {type: string}, description: "An id"}
        - {name: verdict, in: query, schema: {type: string}, description: "A code such as WA"}
        - {name: before, in: query, schema: {type: integer}, description: "Only smaller ids"}
        - {name: limit, in: query, schema: {type: integer}, description: "50 by default, at most 500"}
      responses:
        '200':
          description: "{submissions: [Submission without result]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}:
    get:
      tags: [user]
      summary: One submission
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "Another student's is a 404"
          content: {application/json: {schema: {$ref: '#/components/schemas/Submission'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/source:
    get:
      tags: [user]
      summary: A submission's files
      parameters:
        - $ref: '#/components/parameters/Id'
        - {name: exact, in: query, description: Keep control characters instead of spelling them out, schema: {type: boolean}}
      responses:
        '200':
          description: "{files: [{name, text}]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/tests/{test}/runs:
    post:
      tags: [user]
      summary: Run a submission again on one test that the caller may see
      parameters:
        - $ref: '#/components/parameters/Id'
        - {name: test, in: path, required: true, schema: {type: integer}, description: "Its index in the result, from 0"}
      responses:
        '202':
          description: "{id} of a run"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/intake:
    post:
      tags: [user]
      summary: Unpack and decode files as for a submission, without storing anything
      parameters:
        - $ref: '#/components/parameters/InCourse'
        - $ref: '#/components/parameters/InAssignment'
        - {name: problem, in: query, required: true, schema: {type: string}}
        - {name: filename, in: query, description: One for each file in the body, schema: {type: array, items: {type: string}}}
        - {name: size, in: query, description: One for each of several files, schema: {type: array, items: {type: integer}}}
        - {name: language, in: query, description: The language that the student has chosen so far, schema: {type: string}}
        - {name: beside, in: query, description: The names of the files that they have already, schema: {type: array, items: {type: string}}}
        - {name: encoding, in: query, schema: {type: string}}
      requestBody:
        description: Source files and archives, as for a submission, of up to 16 MiB
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        '200':
          description: "{files: [{name, text}], undecoded: [name], ignored: [{name, reason}], language}. The language is null if the files do not say."
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/runs:
    post:
      tags: [user]
      summary: Run a program on the samples or on an input, without handing it in
      parameters:
        - $ref: '#/components/parameters/InCourse'
        - $ref: '#/components/parameters/InAssignment'
        - {name: problem, in: query, required: true, schema: {type: string}}
        - {name: language, in: query, schema: {type: string}}
      requestBody:
        description: "{files: [{name, text}], input?}"
        content: {application/json: {schema: {type: object}}}
      responses:
        '202':
          description: "{id}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/runs/{id}:
    get:
      tags: [user]
      summary: One of the caller's runs
      parameters:
        - $ref: '#/components/parameters/Id'
      responses:
        '200':
          description: "{status: queued or done, result}. The result is null, {failure}, or {compiled, compile_log, checks, diagnosis, cases: [{name, verdict, input, expected, actual, message, note, stderr, time_ms, memory_kib}]}."
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/standings:
    get:
      tags: [staff]
      summary: Best scores, by student and problem
      responses:
        '200':
          description: "{problems, students: [{name, full_name, best: [{score, attempts}]}]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/standings.csv:
    get:
      tags: [staff]
      summary: The same for a spreadsheet
      responses:
        '200':
          description: "A row for each student"
          content: {text/csv: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/attempts.zip:
    get:
      tags: [staff]
      summary: All students' attempts with their times, for grader batch
      parameters:
        - {name: problem, in: query, schema: {type: string}, description: "Only this one"}
      responses:
        '200':
          description: "A zip"
          content: {application/zip: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/queue:
    get:
      tags: [staff]
      summary: The queue and the workers
      responses:
        '200':
          description: "{queued, running, rejudging, longest_wait_ms, workers: [{name, languages, slots}], open_rejudges, problems: [{id, version, error}]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges:
    post:
      tags: [staff]
      summary: Judge a problem's submissions again, without changing their results yet; in a course, for its teachers
      parameters:
        - $ref: '#/components/parameters/InCourse'
        - $ref: '#/components/parameters/InAssignment'
        - {name: replace, in: query, schema: {type: boolean}, description: "Discard the problem's open rejudge, which is otherwise a 409"}
        - {name: problem, in: query, required: true, schema: {type: string}, description: "The problem's id"}
      responses:
        '202':
          description: "Started"
          content: {application/json: {schema: {$ref: '#/components/schemas/Rejudge'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges/{id}:
    get:
      tags: [user]
      summary: What a rejudge would change; for the daemon's staff, or else the course's
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "So far"
          content: {application/json: {schema: {$ref: '#/components/schemas/Rejudge'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges/{id}/submissions/{submission}:
    get:
      tags: [user]
      summary: The result that an open rejudge would give, for those who may read the rejudge
      parameters:
        - $ref: '#/components/parameters/Id'
        - {name: submission, in: path, required: true, schema: {type: integer}, description: "Its id"}
      responses:
        '200':
          description: "As grader submit --json prints it"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges/{id}/apply:
    post:
      tags: [user]
      summary: Replace the results with those of a finished rejudge; for the daemon's staff, or else the course's
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "Applied"
          content: {application/json: {schema: {$ref: '#/components/schemas/Rejudge'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges/{id}/discard:
    post:
      tags: [user]
      summary: Drop a rejudge; for the daemon's staff, or else the course's
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "Discarded"
          content: {application/json: {schema: {$ref: '#/components/schemas/Rejudge'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sign-in:
    get:
      tags: [anyone]
      summary: "The ways to sign in besides passwords and tokens"
      security: []
      responses:
        '200': {description: "{openid: the provider's name, or null}"}
        default: {$ref: '#/components/responses/Error'}
    post:
      tags: [anyone]
      summary: "Start a session. The body is {name, password}, and X-Requested-With is needed."
      security: []
      responses:
        '200': {description: "As /api/v1/me; 429 after too many attempts"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/password:
    post:
      tags: [anyone]
      summary: "Set a password, and start a session. The body is {invitation, password}, and X-Requested-With is needed."
      security: []
      responses:
        '200': {description: "As /api/v1/me"}
        default: {$ref: '#/components/responses/Error'}
  /openid/login:
    get:
      tags: [anyone]
      summary: "Send a browser to the OpenID provider"
      security: []
      responses:
        '303': {description: "To the provider"}
        default: {$ref: '#/components/responses/Error'}
  /openid/callback:
    get:
      tags: [anyone]
      summary: "The redirect URI"
      security: []
      responses:
        '303': {description: "To the page, with a session"}
        default: {$ref: '#/components/responses/Error'}
  /lti/keys:
    get:
      tags: [anyone]
      summary: "The tool's public keys"
      security: []
      responses:
        '200': {description: "A JWK set"}
        default: {$ref: '#/components/responses/Error'}
  /lti/login:
    get:
      tags: [anyone]
      summary: "LTI's login initiation"
      security: []
      responses:
        '303': {description: "To the platform"}
        default: {$ref: '#/components/responses/Error'}
    post:
      tags: [anyone]
      summary: "LTI's login initiation"
      security: []
      responses:
        '303': {description: "To the platform"}
        default: {$ref: '#/components/responses/Error'}
  /lti/launch:
    post:
      tags: [anyone]
      summary: "The redirect URI, for launches and deep linking"
      security: []
      responses:
        '303': {description: "To the assignment, with a session; or a page"}
        default: {$ref: '#/components/responses/Error'}
  /lti/open:
    post:
      tags: [anyone]
      summary: "Go on from a launch in a frame"
      security: []
      responses:
        '303': {description: "To the assignment, with a session"}
        default: {$ref: '#/components/responses/Error'}
  /lti/choice:
    post:
      tags: [anyone]
      summary: "Choose the assignment to link"
      security: []
      responses:
        '200': {description: "A page that returns it to the platform"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/comments:
    post:
      tags: [user]
      summary: "Comment on a line, as its course's staff. The body is {file, line, text}."
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '201': {description: "{id}"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/comments/{comment}:
    delete:
      tags: [user]
      summary: "Remove a comment, as its course's staff"
      parameters: [$ref: '#/components/parameters/Id', $ref: '#/components/parameters/Comment']
      responses:
        '200': {description: "Removed"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses:
    get:
      tags: [user]
      summary: "The caller's courses"
      responses:
        '200': {description: "{courses: [{id, title, role, assignments: [{id, title, opens, deadline, closes}]}]}, with their own times. Staff also get error: why the last edit was refused, or null."}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{id}:
    put:
      tags: [user]
      summary: "Publish the pieces that `grader course push` sent, whose hash is the parameter hash"
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200': {description: "{id, warnings}"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{id}/pieces/{piece}:
    put:
      tags: [user]
      summary: "One piece of a course, numbered from 0"
      parameters: [$ref: '#/components/parameters/Id', $ref: '#/components/parameters/Piece']
      responses:
        '200': {description: "Stored"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}:
    get:
      tags: [student]
      summary: "One course"
      parameters: [$ref: '#/components/parameters/Course']
      responses:
        '200': {description: "As in the list, with late_days. Staff also get warnings, open_rejudges and lti: [{issuer, context, error, columns: [{assignment, current, error}]}]."}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/grades:
    get:
      tags: [assistant]
      summary: Each student's total in each assignment
      parameters:
        - $ref: '#/components/parameters/Course'
      responses:
        '200':
          description: "{title, assignments: [{id, title, max_score}], students: [{id, name, left, grades: {ASSIGNMENT: {score, attempts, late, excused}}}]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/members:
    get:
      tags: [assistant]
      summary: "Its people"
      parameters: [$ref: '#/components/parameters/Course']
      responses:
        '200': {description: "{members: [{name, full_name, role, left}]}"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/members/{user}/invitation:
    post:
      tags: [teacher]
      summary: "A link at which a member sets a password"
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/User']
      responses:
        '201': {description: "{name, link}"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}:
    get:
      tags: [student]
      summary: "One assignment"
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment']
      responses:
        '200': {description: "As in the list, with max_score, closed, scoreboard, tests_shown, rubric and problems. A student also gets score, withheld, excused, comment, extended, late_days_spent, late_days_left and team, and for each problem score, late_penalty, comment, handed_in, attempts and attempts_left."}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}/problems/{id}:
    get:
      tags: [student]
      summary: "One of its problems"
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment', $ref: '#/components/parameters/Id']
      responses:
        '200': {description: "As /api/v1/problems/{id}"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}/problems/{id}/tests:
    get:
      tags: [assistant]
      summary: "The problem's tests; for students too, once they are released"
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment', $ref: '#/components/parameters/Id']
      responses:
        '200': {description: "{problem_version, tests: [{name, visible, input, answer}]}, each text up to 8 KiB"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}/scoreboard:
    get:
      tags: [student]
      summary: "A contest's scoreboard. Staff see it unfrozen, unless public=true."
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment']
      responses:
        '200': {description: "{kind, frozen, problems, rows: [{rank, name, score, minutes, problems: [{score, attempts, pending, minute}]}]}"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}/grades:
    get:
      tags: [assistant]
      summary: "The gradebook. analysis=false leaves mistakes and similar empty, which is quicker."
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment']
      responses:
        '200': {description: "As grades.json. A student also has left, late_days and decision, and each of their problems submission and attempts."}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}/grades/{user}:
    get:
      tags: [assistant]
      summary: "One student of the gradebook"
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment', $ref: '#/components/parameters/User']
      responses:
        '200': {description: "As in its students"}
        default: {$ref: '#/components/responses/Error'}
    patch:
      tags: [assistant]
      summary: "Change what is decided about a student and, unless alone=true, their team. The body is a JSON merge patch; see courses.md."
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment', $ref: '#/components/parameters/User']
      responses:
        '200': {description: "The student"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}/changes:
    get:
      tags: [assistant]
      summary: "The record of changes, newest first; with student=NAME only those that concern them"
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment']
      responses:
        '200': {description: "{changes: [{student, author, time, ...}]}, with set, before and after for a decision; rejudge, problem, submission, before and after; or rules for an edit"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}/reports/{id}:
    get:
      tags: [assistant]
      summary: "A report of `batch` by its name, or all"
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment', $ref: '#/components/parameters/Id']
      responses:
        '200': {description: "The file, or a zip of several"}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/courses/{course}/assignments/{assignment}/attempts.zip:
    get:
      tags: [assistant]
      summary: "Its students' attempts, for `batch`"
      parameters: [$ref: '#/components/parameters/Course', $ref: '#/components/parameters/Assignment']
      responses:
        '200': {description: "A zip"}
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
    Course: {name: course, in: path, required: true, schema: {type: string}}
    Assignment: {name: assignment, in: path, required: true, schema: {type: string}}
    User: {name: user, in: path, required: true, schema: {type: string}}
    Comment: {name: comment, in: path, required: true, schema: {type: string}}
    Piece: {name: piece, in: path, required: true, schema: {type: string}}
    InCourse: {name: course, in: query, schema: {type: string}, description: Without it the problems are the open ones}
    InAssignment: {name: assignment, in: query, schema: {type: string}}
  responses:
    Error:
      description: 400, 401, 403, 404, 409, 413, 429 or 431; 503 while the database is down or full; 500 for the grader's own fault
      content: {application/json: {schema: {type: object, properties: {error: {type: string}}}}}
  schemas:
    Submission:
      type: object
      properties:
        id: {type: integer}
        status: {enum: [queued, running, done]}
        user: {type: string}
        full_name: {type: string}
        problem: {type: string}
        language: {type: string}
        submitted: {type: string, format: date-time}
        verdict: {type: [string, 'null']}
        score: {type: [number, 'null']}
        max_score: {type: number}
        result: {type: [object, 'null'], description: As grader submit --json prints it. Null until it is done.}
        explaining: {type: boolean, description: Whether result.counterexample and result.diagnosis may still arrive}
        waiting_for: {type: string, description: While it is queued}
        course: {type: string, description: 'This and the next three only in a course'}
        assignment: {type: string}
        withheld: {type: boolean, description: "Whether verdict and score are null, and result has only the samples, until an exam closes"}
        comments: {type: array, description: '{id, file, line, text, author, time}'}
        progress: {type: object, description: 'While it runs: the same, with the tests finished so far'}
    Rejudge:
      type: object
      properties:
        id: {type: integer}
        problem: {type: string}
        state: {enum: [open, applied, discarded]}
        author: {type: string}
        problem_version: {type: string}
        outdated: {type: boolean, description: 'The problem has changed since, so it cannot be applied'}
        rejected_edit: {type: [string, 'null'], description: Why the last edit is not in any version}
        pending: {type: integer}
        judged: {type: integer}
        changes: {type: array, description: '{submission, user, old_verdict, new_verdict, old_score, new_score}'}
