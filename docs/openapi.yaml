openapi: 3.1.0
info:
  title: grader
  version: '1'
  description: An operation's tag says who may use it.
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
          description: "{name, full_name, staff, languages: [{id, name, extensions, preferred}]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/problems:
    get:
      tags: [user]
      summary: The problems
      responses:
        '200':
          description: "{problems: [{id, title, limits, max_score}]}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}:
    get:
      tags: [user]
      summary: One problem
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "The same, with statements: [{language, html, samples_shown}] and samples: [{name, input, answer, interaction?, attachments?: [{title, text}]}]. Where they apply, also languages: [id], starter: {LANGUAGE: [{name, text}]} and parts: {languages, files}. The first samples_shown samples are in the html."
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/submissions:
    post:
      tags: [user]
      summary: Submit a solution
      parameters:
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
        - {name: user, in: query, schema: {type: string}, description: "For staff"}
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
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "{files: [{name, text}]}"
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
          description: "{queued, running, rejudging, longest_wait_ms, workers: [{name, languages, slots}], open_rejudges}"
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges:
    post:
      tags: [staff]
      summary: Judge a problem's submissions again, without changing their results yet
      parameters:
        - {name: problem, in: query, required: true, schema: {type: string}, description: "The problem's id"}
      responses:
        '202':
          description: "Started"
          content: {application/json: {schema: {$ref: '#/components/schemas/Rejudge'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges/{id}:
    get:
      tags: [staff]
      summary: What a rejudge would change
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "So far"
          content: {application/json: {schema: {$ref: '#/components/schemas/Rejudge'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges/{id}/apply:
    post:
      tags: [staff]
      summary: Replace the results with those of a finished rejudge
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "Applied"
          content: {application/json: {schema: {$ref: '#/components/schemas/Rejudge'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/rejudges/{id}/discard:
    post:
      tags: [staff]
      summary: Drop a rejudge
      parameters: [$ref: '#/components/parameters/Id']
      responses:
        '200':
          description: "Discarded"
          content: {application/json: {schema: {$ref: '#/components/schemas/Rejudge'}}}
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
  responses:
    Error:
      description: 400, 401, 403, 404, 413, 429 or 431; 503 while the database is down or full; 500 for the grader's own fault
      content: {application/json: {schema: {type: object, properties: {error: {type: string}}}}}
  schemas:
    Submission:
      type: object
      properties:
        id: {type: integer}
        status: {enum: [queued, running, done]}
        user: {type: string}
        problem: {type: string}
        language: {type: string}
        submitted: {type: string, format: date-time}
        verdict: {type: [string, 'null']}
        score: {type: [number, 'null']}
        max_score: {type: number}
        result: {type: [object, 'null'], description: As grader submit --json prints it. Null until it is done.}
        explaining: {type: boolean, description: Whether result.counterexample and result.diagnosis may still arrive}
        progress: {type: object, description: 'While it runs: the same, with the tests finished so far'}
    Rejudge:
      type: object
      properties:
        id: {type: integer}
        problem: {type: string}
        state: {enum: [open, applied, discarded]}
        pending: {type: integer}
        judged: {type: integer}
        changes: {type: array, description: '{submission, user, old_verdict, new_verdict, old_score, new_score}'}
