openapi: 3.1.0
info:
  title: Qiyuan
  description: |-
    Referees and plays Xiangqi, Gomoku, Connect6, Nine Men's Morris and four-player Junqi.

    A JSON body is read whatever its `Content-Type`. `null` means absent, and an unknown field is an error. Later releases add fields, routes, codes and event types, and never rename or remove one.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.1.0
servers:
- url: .
  description: Wherever this description is served from
paths:
  /healthz:
    get:
      tags:
      - operations
      summary: Is the process alive?
      operationId: check_health
      responses:
        '200':
          description: It is
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /metrics:
    get:
      tags:
      - operations
      summary: Metrics for Prometheus
      operationId: get_metrics
      responses:
        '200':
          description: OpenMetrics text
          content:
            application/openmetrics-text:
              schema:
                type: string
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /readyz:
    get:
      tags:
      - operations
      summary: Can it serve?
      description: 503 while the store is failing or the server is shutting down.
      operationId: check_readiness
      responses:
        '200':
          description: It can
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/challenges:
    get:
      tags:
      - matchmaking
      summary: List your open challenges
      operationId: list_challenges
      responses:
        '200':
          description: Up to 200 to you, and then those from you
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChallengeList'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
    post:
      tags:
      - matchmaking
      summary: Challenge a player
      operationId: create_challenge
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChallengeRequest'
        required: true
      responses:
        '201':
          description: The challenge
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Challenge'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/challenges/{id}:
    get:
      tags:
      - matchmaking
      summary: Read a challenge, or await its answer
      operationId: get_challenge
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: wait_ms
        in: query
        description: How long to wait while it is still `open`; cut to 60 s.
        required: false
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      responses:
        '200':
          description: The challenge
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Challenge'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
    delete:
      tags:
      - matchmaking
      summary: Cancel your challenge
      operationId: cancel_challenge
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: Cancelled
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/challenges/{id}/accept:
    post:
      tags:
      - matchmaking
      summary: Accept a challenge
      operationId: accept_challenge
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The challenge, with its `session`
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Challenge'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/challenges/{id}/decline:
    post:
      tags:
      - matchmaking
      summary: Decline a challenge
      operationId: decline_challenge
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The challenge
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Challenge'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/events:
    get:
      tags:
      - feed
      summary: Read or await your app's events
      description: None is skipped, and those of one game are in order. They are kept for 7 days.
      operationId: read_feed
      parameters:
      - name: after
        in: query
        description: A `next_cursor`, or an event's `id`. When absent or 0, from the oldest event that is kept.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int64
          default: 100
          maximum: 1000
          minimum: 1
      - name: wait_ms
        in: query
        description: How long to wait for an event if there is none yet; cut to 60 s.
        required: false
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      responses:
        '200':
          description: Oldest first, and at most about 4 MiB
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FeedPage'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - api_key: []
  /v1/games:
    get:
      tags:
      - games
      summary: List the games
      operationId: list_games
      responses:
        '200':
          description: Every game, with its default board
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalogue'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}:
    get:
      tags:
      - games
      summary: Describe a game
      description: '`seats` and `geometry` follow the variant and options given.'
      operationId: get_game
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: variant
        in: query
        required: false
        schema:
          type: string
      - name: options
        in: query
        description: Any of the game's options, such as `size=19`.
        required: false
        schema:
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        style: form
        explode: true
        example: {}
      responses:
        '200':
          description: The game
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/analysis:
    post:
      tags:
      - games
      summary: Analyse a setup
      description: With no `level` nothing is weakened, and with no `budget` the AI thinks for about half a second.
      operationId: analyse_position
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: notation
        in: query
        description: Adds the moves, as `notated_` fields, in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalysisRequest'
        required: true
      responses:
        '200':
          description: The AI's opinion
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/games/{game}/board.png:
    get:
      tags:
      - exports
      summary: Draw a setup in a link as a PNG
      operationId: get_setup_png
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: variant
        in: query
        required: false
        schema:
          type: string
      - name: position
        in: query
        required: false
        schema:
          type: string
      - name: moves
        in: query
        description: Parted by spaces or commas.
        required: false
        schema:
          type: string
      - name: options
        in: query
        description: Any of the game's options, such as `size=19`.
        required: false
        schema:
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        style: form
        explode: true
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      responses:
        '200':
          description: The picture
          content:
            image/png:
              schema:
                type: string
                format: binary
                description: A file's bytes.
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
    post:
      tags:
      - exports
      summary: Draw a setup as a PNG
      operationId: draw_setup_png
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetupRequest'
        required: true
      responses:
        '200':
          description: The picture
          content:
            image/png:
              schema:
                type: string
                format: binary
                description: A file's bytes.
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/games/{game}/board.svg:
    get:
      tags:
      - exports
      summary: Draw a setup in a link as an SVG
      operationId: get_setup_svg
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: variant
        in: query
        required: false
        schema:
          type: string
      - name: position
        in: query
        required: false
        schema:
          type: string
      - name: moves
        in: query
        description: Parted by spaces or commas.
        required: false
        schema:
          type: string
      - name: options
        in: query
        description: Any of the game's options, such as `size=19`.
        required: false
        schema:
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        style: form
        explode: true
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      responses:
        '200':
          description: The picture
          content:
            image/svg+xml:
              schema:
                type: string
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
    post:
      tags:
      - exports
      summary: Draw a setup as an SVG
      operationId: draw_setup_svg
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetupRequest'
        required: true
      responses:
        '200':
          description: The picture
          content:
            image/svg+xml:
              schema:
                type: string
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/games/{game}/explorer:
    post:
      tags:
      - study
      summary: Explore a position
      description: The moves that were played from it, with their results. Mirror images and transpositions are counted together.
      operationId: explore_position
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: notation
        in: query
        description: Adds the moves, as `notated_` fields, in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetupRequest'
        required: true
      responses:
        '200':
          description: What is known of it
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Exploration'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/games/{game}/game.gif:
    get:
      tags:
      - exports
      summary: Animate a setup in a link
      operationId: get_setup_gif
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: variant
        in: query
        required: false
        schema:
          type: string
      - name: position
        in: query
        required: false
        schema:
          type: string
      - name: moves
        in: query
        description: Parted by spaces or commas.
        required: false
        schema:
          type: string
      - name: options
        in: query
        description: Any of the game's options, such as `size=19`.
        required: false
        schema:
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        style: form
        explode: true
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      responses:
        '200':
          description: The picture
          content:
            image/gif:
              schema:
                type: string
                format: binary
                description: A file's bytes.
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
    post:
      tags:
      - exports
      summary: Animate a setup
      operationId: draw_setup_gif
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetupRequest'
        required: true
      responses:
        '200':
          description: The picture
          content:
            image/gif:
              schema:
                type: string
                format: binary
                description: A file's bytes.
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/games/{game}/layout:
    get:
      tags:
      - games
      summary: Draw a good random layout
      description: For games with a set-up phase, as a start for an editor.
      operationId: get_layout
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      responses:
        '200':
          description: A fresh layout
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DealtLayout'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{game}/leaderboard:
    get:
      tags:
      - players
      summary: Rank a game's players
      operationId: get_leaderboard
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: established
        in: query
        description: Leaves out those whose rating was provisional after their last game.
        required: false
        schema:
          type: boolean
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int64
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Best first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
  /v1/games/{game}/position:
    post:
      tags:
      - games
      summary: Play out a setup
      description: 'The moves are checked for legality alone: repetition and move limits judge only the position that they end in.'
      operationId: get_position
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: notation
        in: query
        description: Adds the moves, as `notated_` fields, in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetupRequest'
        required: true
      responses:
        '200':
          description: The state that it leads to
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/games/{game}/puzzle:
    get:
      tags:
      - study
      summary: Draw a puzzle
      description: At random. A player gets one near its rating that it has not tried.
      operationId: draw_puzzle
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: theme
        in: query
        required: false
        schema:
          type: string
      - name: difficulty
        in: query
        required: false
        schema:
          $ref: '#/components/schemas/Difficulty'
      - name: daily
        in: query
        description: The day's, which changes at midnight UTC.
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: The puzzle
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
  /v1/games/{game}/puzzle/attempt:
    post:
      tags:
      - study
      summary: Try a puzzle
      description: Any other proven win is accepted. A player's first attempt to end is rated.
      operationId: try_puzzle
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: notation
        in: query
        description: Adds the moves, as `notated_` fields, in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AttemptRequest'
        required: true
      responses:
        '200':
          description: How it stands
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttemptResult'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
  /v1/games/{game}/puzzles:
    get:
      tags:
      - study
      summary: List the puzzles' themes
      operationId: list_themes
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      responses:
        '200':
          description: How many puzzles have each
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PuzzleThemes'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
  /v1/games/{game}/puzzles/{id}:
    get:
      tags:
      - study
      summary: Get a puzzle
      operationId: get_puzzle
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The puzzle
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
  /v1/games/{game}/record:
    post:
      tags:
      - games
      summary: Write a record
      description: Takes a record as JSON, or any file that the records route reads, and writes all its games. One that is broken refuses the whole.
      operationId: write_record
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: format
        in: query
        description: One of the game's `record_formats.write`.
        required: false
        schema:
          type: string
      - name: notation
        in: query
        description: For Xiangqi's PGN.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      - name: charset
        in: query
        description: The encoding to write, such as `gbk`. UTF-8 by default.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Record'
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
        required: true
      responses:
        '200':
          description: The record file
          headers:
            Record-Warnings:
              schema:
                type: integer
                minimum: 0
              description: How many warnings the records route gives for this body
          content:
            application/x-chess-pgn:
              schema:
                type: string
            application/x-go-sgf:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/games/{game}/records:
    post:
      tags:
      - games
      summary: Read a record file
      description: The format is told from the bytes. A broken game is an entry with `error`; the reply is 422 only if nothing reads.
      operationId: read_records
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: variant
        in: query
        description: For files that do not name theirs.
        required: false
        schema:
          type: string
      - name: charset
        in: query
        description: The file's encoding, such as `gbk` or `big5`. By default, what the file declares, or else a guess.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
        required: true
      responses:
        '200':
          description: The file's games, in order
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Records'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/games/{game}/review:
    post:
      tags:
      - study
      summary: Review a setup
      description: Judges every move. Eighty moves take about four seconds.
      operationId: review_setup
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
          enum:
          - xiangqi
          - gomoku
          - connect6
          - morris
          - junqi
      - name: progress
        in: query
        description: Answers with a line of JSON each time a turn is judged, and then one with the review.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: Answers with an annotated record, in one of the game's `record_formats.write`.
        required: false
        schema:
          type: string
      - name: notation
        in: query
        description: Adds the `notated_` fields, or writes the record, in this notation.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      - name: charset
        in: query
        description: The record's encoding, such as `gbk`.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
        required: true
      responses:
        '200':
          description: The review
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/ReviewLine'
            application/x-chess-pgn:
              schema:
                type: string
            application/x-go-sgf:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/players:
    post:
      tags:
      - players
      summary: Make a guest, or vouch for a user
      description: With `external_id`, the user's player is made the first time, and each call gives it a new token.
      operationId: create_player
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerRequest'
        required: true
      responses:
        '200':
          description: The user's player, with a new token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        '201':
          description: A new player, with its token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/players/{id}:
    get:
      tags:
      - players
      summary: Show a player, with its ratings
      operationId: get_player
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      responses:
        '200':
          description: The player
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
    delete:
      tags:
      - players
      summary: Delete a player
      description: By itself, or with the `admin` scope. Its games stay, with no name and no id in its seat.
      operationId: delete_player
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      responses:
        '204':
          description: Deleted
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
    patch:
      tags:
      - players
      summary: Rename or ban a player
      description: A player may rename itself; all else needs the `admin` scope. A new name shows in past games too.
      operationId: change_player
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChanges'
        required: true
      responses:
        '200':
          description: The player
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/players/{id}/export:
    get:
      tags:
      - players
      summary: Export a player's games
      operationId: export_player
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      - name: game
        in: query
        required: false
        schema:
          type: string
      - name: format
        in: query
        description: One of `record_formats.write`; by default each game's first.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int64
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Newest first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/players/{id}/login:
    post:
      tags:
      - players
      summary: Set a user name and a password
      description: Changing them revokes the player's other tokens.
      operationId: set_login
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LoginRequest'
        required: true
      responses:
        '200':
          description: The player
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/players/{id}/sessions:
    get:
      tags:
      - players
      summary: List a player's games
      description: Private ones show only to the player and its app.
      operationId: list_player_sessions
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      - name: game
        in: query
        required: false
        schema:
          type: string
      - name: status
        in: query
        description: A session's status, or `unfinished`.
        required: false
        schema:
          type: string
      - name: turn
        in: query
        description: '`mine` or `theirs`: among the games under way, whether the player is to move or to set up.'
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int64
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Newest first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
  /v1/players/{id}/tokens:
    get:
      tags:
      - players
      summary: List a player's tokens
      operationId: list_tokens
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      responses:
        '200':
          description: Newest first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenList'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
    delete:
      tags:
      - players
      summary: Sign a player out everywhere
      description: The sockets that its tokens opened close with 4401.
      operationId: revoke_tokens
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      responses:
        '204':
          description: Revoked
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/players/{id}/tokens/{token}:
    delete:
      tags:
      - players
      summary: Revoke one token
      description: '`token` is its `id`, or `current` for this request''s.'
      operationId: revoke_token
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      - name: token
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: Revoked
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/players/{id}/ws:
    get:
      tags:
      - players
      summary: Open a player's own socket
      description: |-
        The server sends a `PlayerState` first, and then a `PlayerNotice` for each challenge, seek, start, turn, end and
        rating. It takes `ping` and `sync`, and closes as a session's socket does.
      operationId: open_player_socket
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          description: A player's id, or `me`
      - name: token
        in: query
        description: The player's token, for clients that cannot set headers.
        required: false
        schema:
          type: string
      - name: lang
        in: query
        description: '`zh` for errors in Chinese, for clients that cannot set `Accept-Language`.'
        required: false
        schema:
          type: string
      responses:
        '101':
          description: Switched to WebSocket
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/seeks:
    get:
      tags:
      - matchmaking
      summary: List your open seeks
      operationId: list_seeks
      responses:
        '200':
          description: Your open seeks
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeekList'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
    post:
      tags:
      - matchmaking
      summary: Seek a game
      description: It takes the place of your open seek with the same terms.
      operationId: create_seek
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeekRequest'
        required: true
      responses:
        '201':
          description: The seek, `matched` if someone was waiting
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seek'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/seeks/{id}:
    get:
      tags:
      - matchmaking
      summary: Read or await a seek
      operationId: get_seek
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: wait_ms
        in: query
        description: How long to wait while it is still `open`; cut to 60 s.
        required: false
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      responses:
        '200':
          description: The seek
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seek'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
    delete:
      tags:
      - matchmaking
      summary: Cancel a seek
      operationId: cancel_seek
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: It will not be matched
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/sessions:
    get:
      tags:
      - sessions
      summary: List public sessions
      description: Those of the caller's app; with no key and no player's token, those of the default one.
      operationId: list_sessions
      parameters:
      - name: game
        in: query
        required: false
        schema:
          type: string
      - name: status
        in: query
        required: false
        schema:
          $ref: '#/components/schemas/Status'
      - name: all
        in: query
        description: Private ones too. Needs a key with the `admin` scope.
        required: false
        schema:
          type: boolean
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int64
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Newest first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionPage'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
      - token: []
    post:
      tags:
      - sessions
      summary: Create a session
      description: A player's token seats that player in the first `human` seat.
      operationId: create_session
      parameters:
      - name: notation
        in: query
        description: Adds `notated_moves` in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionRequest'
        required: true
      responses:
        '201':
          description: The view of the only `human` seat, or else a spectator's, with the tokens
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
      - token: []
  /v1/sessions/{id}:
    get:
      tags:
      - sessions
      summary: View a session
      description: Anyone who knows the id may watch. A wrong token is refused, never taken for a spectator.
      operationId: get_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: notation
        in: query
        description: Adds `notated_moves` in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      responses:
        '200':
          description: The caller's view
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
    delete:
      tags:
      - sessions
      summary: Delete a session
      description: Needs the owner's token, or a key with the `admin` scope. Its sockets close with 4404.
      operationId: delete_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: Deleted
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/sessions/{id}/actions:
    post:
      tags:
      - play
      summary: Set up, make or answer an offer, or get out of a game
      description: |-
        The reply to a draw offer includes an AI's answer. `leave` gives up a seat at a waiting table. `abort` calls the game off
        before both sides have moved. `claim` wins from the view's `claimable_at` on. `end` is the owner's, and states the `result`.
      operationId: act
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: wait
        in: query
        description: Holds the reply until you are to move or out, no AI is to move, or 25 s have passed.
        required: false
        schema:
          type: boolean
      - name: notation
        in: query
        description: Adds `notated_moves` in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionRequest'
        required: true
      responses:
        '200':
          description: Your view
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/sessions/{id}/analysis:
    post:
      tags:
      - play
      summary: Ask for a hint
      description: On your turn, from your seat's knowledge alone.
      operationId: get_hint
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: notation
        in: query
        description: Adds the moves, as `notated_` fields, in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HintRequest'
        required: true
      responses:
        '200':
          description: The AI's opinion
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/sessions/{id}/board.png:
    get:
      tags:
      - exports
      summary: Draw the board as a PNG
      operationId: get_board_png
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      responses:
        '200':
          description: The caller's view
          content:
            image/png:
              schema:
                type: string
                format: binary
                description: A file's bytes.
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/sessions/{id}/board.svg:
    get:
      tags:
      - exports
      summary: Draw the board as an SVG
      operationId: get_board_svg
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      responses:
        '200':
          description: The caller's view
          content:
            image/svg+xml:
              schema:
                type: string
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/sessions/{id}/board.txt:
    get:
      tags:
      - exports
      summary: Draw the board for a terminal
      operationId: get_board_text
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      responses:
        '200':
          description: The caller's view
          content:
            text/plain:
              schema:
                type: string
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/sessions/{id}/events:
    get:
      tags:
      - play
      summary: Read or await events
      operationId: get_events
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: after
        in: query
        description: The last `seq` that you have.
        required: false
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      - name: wait_ms
        in: query
        description: How long to wait for an event if there is none yet; cut to 60 s.
        required: false
        schema:
          type: integer
          format: int64
          default: 0
          minimum: 0
      - name: notation
        in: query
        description: Adds `notated_move` in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      responses:
        '200':
          description: Up to 5,000 events or about 4 MiB, redacted for the caller
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Events'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/sessions/{id}/game.gif:
    get:
      tags:
      - exports
      summary: Animate the game
      description: A frame for the start and for each move, up to 2,000 moves.
      operationId: get_game_gif
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: ply
        in: query
        description: Shows the game as it stood after this many moves. An animation ends there.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: width
        in: query
        description: In pixels, 720 by default; at most 1,200 for a GIF. Not for text.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 2048
          minimum: 160
      - name: side
        in: query
        description: The seat at the bottom; by default the caller's own. It reveals nothing.
        required: false
        schema:
          $ref: '#/components/schemas/Seat'
      - name: coords
        in: query
        description: '`chinese` is for Xiangqi: Red''s files as 一 to 九, and Black''s as 1 to 9. Not for text.'
        required: false
        schema:
          type: string
          enum:
          - letters
          - chinese
          - none
      - name: delay_ms
        in: query
        description: 'For a GIF: how long each move is shown, 1 s by default.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 100
      responses:
        '200':
          description: The caller's view
          content:
            image/gif:
              schema:
                type: string
                format: binary
                description: A file's bytes.
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/sessions/{id}/join:
    post:
      tags:
      - sessions
      summary: Take an open seat
      description: A player's token seats that player. A request whose bearer token already holds a seat here is refused.
      operationId: join_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: notation
        in: query
        description: Adds `notated_moves` in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
        required: true
      responses:
        '200':
          description: The seat's view, with its token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Joined'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
  /v1/sessions/{id}/moves:
    post:
      tags:
      - play
      summary: Play a move
      description: Repeating what you already played at `revision` succeeds and does nothing; any other mismatch is `stale_revision`.
      operationId: play_move
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: wait
        in: query
        description: Holds the reply until you are to move or out, no AI is to move, or 25 s have passed.
        required: false
        schema:
          type: boolean
      - name: notation
        in: query
        description: Adds `notated_moves` in this notation, for games that have any.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      responses:
        '200':
          description: Your view. The move is stored for good
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
  /v1/sessions/{id}/record:
    get:
      tags:
      - exports
      summary: Export the game
      description: Until it ends, a hidden game's record holds only what the caller may see.
      operationId: get_record
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: format
        in: query
        description: One of the game's `record_formats.write`.
        required: false
        schema:
          type: string
      - name: notation
        in: query
        description: For Xiangqi's PGN.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      - name: charset
        in: query
        description: The encoding to write, such as `gbk`. UTF-8 by default.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The record file
          content:
            application/x-chess-pgn:
              schema:
                type: string
            application/x-go-sgf:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/sessions/{id}/review:
    get:
      tags:
      - study
      summary: Review a session
      description: |-
        A finished game's review is made once, at its key's cost, and kept. Before that, only a seat of a game with hints and
        without hidden pieces can ask.
      operationId: review_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: progress
        in: query
        description: Answers with a line of JSON each time a turn is judged, and then one with the review.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: Answers with an annotated record, in one of the game's `record_formats.write`.
        required: false
        schema:
          type: string
      - name: notation
        in: query
        description: Adds the `notated_` fields, or writes the record, in this notation.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      - name: charset
        in: query
        description: The record's encoding, such as `gbk`.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The review
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/ReviewLine'
            application/x-chess-pgn:
              schema:
                type: string
            application/x-go-sgf:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/sessions/{id}/tokens:
    post:
      tags:
      - sessions
      summary: Reissue a seat's token
      description: Needs a key of the session's app, with the `sessions` scope. The old token is void, and the seat's sockets close with 4403.
      operationId: reissue_token
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReissueRequest'
        required: true
      responses:
        '201':
          description: The seat's new token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reissued'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - api_key: []
  /v1/sessions/{id}/unlist:
    post:
      tags:
      - sessions
      summary: Take a session off the public list
      description: Needs the owner's token, or a key with the `admin` scope.
      operationId: unlist_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: A spectator's view
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/sessions/{id}/ws:
    get:
      tags:
      - play
      summary: Open the socket
      description: |-
        The server sends a `SocketState` first, then each `Event` as it happens, and a `SocketAnswer` for each
        `SocketCommand` that you send. Close codes: 1001 shutdown, 1002 bad frame, 1007 bad UTF-8, 1009 message too large,
        1011 missed pings, 1013 too slow (resume with `after`), 4401 signed out, 4403 seat given up or reissued,
        4404 deleted or expired.
      operationId: open_socket
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: token
        in: query
        description: A seat's or a player's token, for clients that cannot set headers.
        required: false
        schema:
          type: string
      - name: after
        in: query
        description: The last `seq` that you have. If it is valid, you get the missed events and no `state`.
        required: false
        schema:
          type: integer
          format: int64
      - name: legal_moves
        in: query
        description: Adds `legal_moves` to events when you have the turn.
        required: false
        schema:
          type: boolean
      - name: presence
        in: query
        description: Adds a `SocketPresence` message whenever a seat connects or leaves.
        required: false
        schema:
          type: boolean
      - name: notation
        in: query
        description: Adds `notated_moves` to states and `notated_move` to events in this notation.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      - name: lang
        in: query
        description: '`zh` for errors in Chinese, for clients that cannot set `Accept-Language`.'
        required: false
        schema:
          type: string
      responses:
        '101':
          description: Switched to WebSocket
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/tokens:
    post:
      tags:
      - players
      summary: Sign in
      operationId: sign_in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignInRequest'
        required: true
      responses:
        '201':
          description: The player, with a new token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
  /v1/tournaments:
    get:
      tags:
      - tournaments
      summary: List public tournaments
      operationId: list_tournaments
      parameters:
      - name: all
        in: query
        description: Private ones too. Needs a key with the `admin` scope.
        required: false
        schema:
          type: boolean
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int64
          default: 50
          maximum: 200
          minimum: 1
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: Those of the caller's app, newest first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentPage'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
      - token: []
    post:
      tags:
      - tournaments
      summary: Create a tournament
      operationId: create_tournament
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TournamentRequest'
        required: true
      responses:
        '201':
          description: The tournament, with its tokens
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedTournament'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - api_key: []
      - token: []
  /v1/tournaments/{id}:
    get:
      tags:
      - tournaments
      summary: Show a tournament
      description: With its standings, its cross-table and the games of the round under way, to anyone who knows its id.
      operationId: get_tournament
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
    delete:
      tags:
      - tournaments
      summary: Delete a tournament
      description: No more games start. Its sessions stay, and those under way go on.
      operationId: delete_tournament
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: Deleted
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/tournaments/{id}/cross-table.csv:
    get:
      tags:
      - tournaments
      summary: Export the cross-table
      description: The standings, with a column for each opponent in a round robin, or two for each round in a Swiss.
      operationId: get_cross_table
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: In UTF-8, with a byte order mark
          content:
            text/csv:
              schema:
                type: string
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/tournaments/{id}/entrants:
    post:
      tags:
      - tournaments
      summary: Enter a tournament
      description: 'Until it starts: by the organiser, or with `sign_up` by the player itself. Entering again changes nothing.'
      operationId: enter_tournament
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EntrantRequest'
        required: true
      responses:
        '201':
          description: The entry
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entered'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/tournaments/{id}/entrants/{number}:
    delete:
      tags:
      - tournaments
      summary: Withdraw an entrant
      description: By the organiser, or by the entrant itself. It keeps its results, and loses each game that is paired and has none.
      operationId: withdraw_entrant
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: number
        in: path
        required: true
        schema:
          type: integer
          minimum: 1
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/tournaments/{id}/games:
    get:
      tags:
      - tournaments
      summary: List a tournament's games
      operationId: list_tournament_games
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: round
        in: query
        description: Only this round's.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: All that have been paired, in order
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentGames'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/tournaments/{id}/games/{number}:
    patch:
      tags:
      - tournaments
      summary: Overrule a result
      description: For a game that is over, under way or still to start. Rounds that have been paired stay as they are.
      operationId: overrule_game
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: number
        in: path
        required: true
        schema:
          type: integer
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OverruleRequest'
        required: true
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/tournaments/{id}/record:
    get:
      tags:
      - tournaments
      summary: Export a tournament's games
      description: Those that are over and were started, as one file of up to 16 MiB.
      operationId: get_tournament_record
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: format
        in: query
        description: One of the game's `record_formats.write`.
        required: false
        schema:
          type: string
      - name: notation
        in: query
        description: For Xiangqi's PGN.
        required: false
        schema:
          $ref: '#/components/schemas/Notation'
      - name: charset
        in: query
        description: The encoding to write, such as `gbk`. UTF-8 by default.
        required: false
        schema:
          type: string
      - name: round
        in: query
        description: Only this round's.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: The record file
          content:
            application/x-chess-pgn:
              schema:
                type: string
            application/x-go-sgf:
              schema:
                type: string
            text/plain:
              schema:
                type: string
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentRecords'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
  /v1/tournaments/{id}/start:
    post:
      tags:
      - tournaments
      summary: Start a tournament
      description: Every later round starts by itself.
      operationId: start_tournament
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
  /v1/webhooks:
    get:
      tags:
      - feed
      summary: List your app's webhooks
      operationId: list_webhooks
      responses:
        '200':
          description: Oldest first
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookList'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - api_key: []
    post:
      tags:
      - feed
      summary: Add a webhook
      description: Each later `FeedEvent` is posted to it at least once, signed to the Standard Webhooks specification.
      operationId: create_webhook
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value of your own. For a day, repeating the request with it returns what it made, and makes nothing more.
        required: false
        schema:
          type:
          - string
          - 'null'
          maxLength: 255
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
        required: true
      responses:
        '201':
          description: The webhook, with its secret
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedWebhook'
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - api_key: []
  /v1/webhooks/{id}:
    delete:
      tags:
      - feed
      summary: Delete a webhook
      operationId: delete_webhook
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: Deleted, with what was still to be sent to it
        4XX:
          description: Refused, and nothing changed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'Overloaded, or the store is unavailable: retry after `Retry-After`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - api_key: []
components:
  schemas:
    ActionRequest:
      type: object
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/ActionType'
        revision:
          type:
          - integer
          - 'null'
          format: int32
          description: The revision that you decided on. It makes a retry safe.
          minimum: 0
        seq:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            The last event that you have seen. Only what your seat has done since counts as this action, so an offer can be
            made again at one revision.
          minimum: 0
        layout:
          type:
          - string
          - 'null'
          description: For `setup`; a good random one when absent.
        result:
          oneOf:
          - $ref: '#/components/schemas/StatedResult'
            description: For `end`, which needs the owner's token.
          - type: 'null'
      additionalProperties: false
      examples:
      - type: offer_draw
    ActionType:
      type: string
      enum:
      - setup
      - resign
      - offer_draw
      - accept_draw
      - decline_draw
      - request_undo
      - accept_undo
      - decline_undo
      - rematch
      - decline_rematch
      - leave
      - abort
      - claim
      - end
    AiSettings:
      type: object
      description: How the AI should think. The other fields override the level.
      properties:
        level:
          type:
          - integer
          - 'null'
          format: int64
          description: 0 (for a child) to 8 (full strength).
          maximum: 8
          minimum: 0
        algorithm:
          oneOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
        budget:
          oneOf:
          - $ref: '#/components/schemas/Budget'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: With one thread, the same request gives the same answer unless time stops it.
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int64
          description: At most this many are drawn from the pool's idle workers.
          maximum: 64
          minimum: 1
        params:
          oneOf:
          - $ref: '#/components/schemas/Params'
          - type: 'null'
        book:
          type:
          - boolean
          - 'null'
          description: Whether to play from the opening book. By default only a seat with a level and no `algorithm` does.
        conventions:
          type:
          - boolean
          - 'null'
          description: 'Junqi: whether a seat that searches signals by its choice of moves, if its partner is such a seat too. On by default.'
      additionalProperties: false
    Algorithm:
      type: string
      enum:
      - auto
      - alphabeta
      - mcts
      - ismcts
      - heuristic
      - random
    Allow:
      type: object
      description: Which offers may be made.
      required:
      - undo
      - draw
      - rematch
      properties:
        undo:
          type: boolean
        draw:
          type: boolean
        rematch:
          type: boolean
    AllowSettings:
      type: object
      description: Each is allowed by default, but for an undo in a rated game.
      properties:
        undo:
          type:
          - boolean
          - 'null'
        draw:
          type:
          - boolean
          - 'null'
        rematch:
          type:
          - boolean
          - 'null'
      additionalProperties: false
    Analysis:
      type: object
      description: The AI's opinion of a position. Scores are for the side to move.
      required:
      - best_move
      - score
      - pv
      - candidates
      - algorithm
      - time_ms
      - stopped_by
      properties:
        best_move:
          type: string
        score:
          $ref: '#/components/schemas/Score'
        pv:
          type: array
          items:
            type: string
          description: The expected line. It starts with the whole of the mover's turn.
        notated_best_move:
          type:
          - string
          - 'null'
          description: '`best_move` in the notation that `?notation=` asked for.'
        notated_pv:
          type:
          - array
          - 'null'
          items:
            type: string
          description: '`pv` in that notation.'
        candidates:
          type: array
          items:
            $ref: '#/components/schemas/Candidate'
          description: Best first.
        algorithm:
          $ref: '#/components/schemas/Algorithm'
        depth:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        nodes:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        iterations:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        time_ms:
          type: integer
          format: int64
          minimum: 0
        stopped_by:
          $ref: '#/components/schemas/Stop'
        beliefs:
          type:
          - object
          - 'null'
          description: 'Junqi only: for each hidden piece''s station, the probability of each kind.'
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              format: double
            propertyNames:
              type: string
          propertyNames:
            type: string
        styles:
          type:
          - object
          - 'null'
          description: 'Junqi only: how each seat has played so far.'
          additionalProperties:
            $ref: '#/components/schemas/Style'
          propertyNames:
            type: string
      examples:
      - best_move: h2e2
        score:
          value: 0.08
          points: 31
          mate: null
        pv:
        - h2e2
        - h9g7
        candidates:
        - move: h2e2
          score:
            value: 0.08
            points: 31
            mate: null
          pv:
          - h2e2
          - h9g7
          visits: null
        algorithm: alphabeta
        depth: 14
        nodes: 912345
        iterations: null
        time_ms: 402
        stopped_by: depth
    AnalysisRequest:
      type: object
      description: A setup, and how to think about it.
      properties:
        variant:
          type:
          - string
          - 'null'
        options:
          type:
          - object
          - 'null'
        position:
          type:
          - string
          - 'null'
        moves:
          oneOf:
          - $ref: '#/components/schemas/Moves'
          - type: 'null'
        ai:
          oneOf:
          - $ref: '#/components/schemas/AiSettings'
          - type: 'null'
        candidates:
          type:
          - integer
          - 'null'
          format: int64
          description: How many moves to return, best first.
          default: 1
          minimum: 1
      additionalProperties: false
      examples:
      - moves:
        - h2e2
        ai:
          budget:
            depth: 6
        candidates: 3
    AttemptRequest:
      type: object
      description: A puzzle, and all of the solver's turns so far.
      properties:
        id:
          type:
          - string
          - 'null'
        setup:
          oneOf:
          - $ref: '#/components/schemas/SetupRequest'
            description: 'In place of `id`: that of one of a review''s `puzzles`, which takes one turn.'
          - type: 'null'
        moves:
          type: array
          items:
            type: string
          description: Without the replies. A turn of two stones is one entry.
        give_up:
          type:
          - boolean
          - 'null'
          description: Asks for the solution, which counts as a failure.
      additionalProperties: false
      examples:
      - id: 5f3a91c2
        moves:
        - h8
    AttemptResult:
      allOf:
      - $ref: '#/components/schemas/State'
      - type: object
        required:
        - status
        - reply
        properties:
          status:
            $ref: '#/components/schemas/PuzzleStatus'
          reply:
            type:
            - string
            - 'null'
            description: The opponent's whole turn. After a wrong one, its refutation.
          solution:
            type:
            - array
            - 'null'
            items:
              type: string
            description: Every turn of the line, once it is solved or given up.
          your_rating:
            oneOf:
            - $ref: '#/components/schemas/PuzzleRating'
              description: For a signed-in player, once the attempt has ended.
            - type: 'null'
      description: How an attempt stands, with the position after the solver's last turn and any reply.
    Budget:
      type: object
      description: The first limit reached ends the search.
      properties:
        depth:
          type:
          - integer
          - 'null'
          format: int64
          description: For `alphabeta`.
          maximum: 100
          minimum: 1
        nodes:
          type:
          - integer
          - 'null'
          format: int64
          description: For `alphabeta`.
          minimum: 1
        iterations:
          type:
          - integer
          - 'null'
          format: int64
          description: For `mcts` and `ismcts`.
          minimum: 1
        time_ms:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 1
      additionalProperties: false
    Candidate:
      type: object
      required:
      - move
      - score
      - pv
      properties:
        move:
          type: string
        score:
          $ref: '#/components/schemas/Score'
        pv:
          type: array
          items:
            type: string
        notated_move:
          type:
          - string
          - 'null'
          description: '`move` in the notation that `?notation=` asked for.'
        notated_pv:
          type:
          - array
          - 'null'
          items:
            type: string
          description: '`pv` in that notation.'
        visits:
          type:
          - integer
          - 'null'
          format: int32
          description: Tree searches only.
          minimum: 0
    Catalogue:
      type: object
      required:
      - games
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
    Challenge:
      allOf:
      - $ref: '#/components/schemas/Terms'
      - type: object
        required:
        - id
        - status
        - from
        - to
        - seat
        - created_at
        - expires_at
        - session
        properties:
          id:
            type: string
            format: uuid
          status:
            $ref: '#/components/schemas/ChallengeStatus'
          from:
            $ref: '#/components/schemas/PlayerId'
          to:
            $ref: '#/components/schemas/PlayerId'
          seat:
            oneOf:
            - $ref: '#/components/schemas/Seat'
              description: The challenger's; drawn by lot if null.
            - type: 'null'
          created_at:
            $ref: '#/components/schemas/Timestamp'
          expires_at:
            $ref: '#/components/schemas/Timestamp'
          session:
            type:
            - string
            - 'null'
            format: uuid
            description: The game, once it is `accepted`.
    ChallengeList:
      type: object
      required:
      - challenges
      properties:
        challenges:
          type: array
          items:
            $ref: '#/components/schemas/Challenge'
    ChallengeRequest:
      type: object
      required:
      - to
      - game
      properties:
        to:
          $ref: '#/components/schemas/PlayerId'
        game:
          type: string
        variant:
          type:
          - string
          - 'null'
        options:
          type:
          - object
          - 'null'
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockSettings'
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
        public:
          type:
          - boolean
          - 'null'
          description: Whether the game is listed.
        seat:
          type:
          - string
          - 'null'
          description: Yours; drawn by lot when absent.
        expires_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: Ten minutes by default, or a day for a clock of over three hours. At most two weeks.
      additionalProperties: false
      examples:
      - to: 0b0f6c4e-55c1-4e0c-9b5e-3f2b1f6f8a11
        game: gomoku
        clock:
          move_ms: 86400000
    ChallengeStatus:
      type: string
      enum:
      - open
      - accepted
      - declined
      - cancelled
      - expired
    ChoiceDetails:
      type: object
      required:
      - value
      properties:
        value: {}
        names:
          oneOf:
          - $ref: '#/components/schemas/Names'
          - type: 'null'
        variants:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The variants that it goes with, unless that is all of them.
    ClockSettings:
      type: object
      description: '`initial_ms` with an optional `increment_ms`; `move_ms`; both together; or `initial_ms` and then `byoyomi_ms`.'
      properties:
        initial_ms:
          type:
          - integer
          - 'null'
          format: int64
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
        move_ms:
          type:
          - integer
          - 'null'
          format: int64
        byoyomi_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: A period of byo-yomi, of up to an hour. With it, `initial_ms` may be 0 or absent.
        periods:
          type:
          - integer
          - 'null'
          format: int64
          description: Only with `byoyomi_ms`, and then 1 when absent.
          maximum: 100
          minimum: 1
        seats:
          type:
          - object
          - 'null'
          description: 'For a session: the seats that have a clock of their own, in place of the fields above.'
          additionalProperties:
            $ref: '#/components/schemas/SeatClock'
          propertyNames:
            type: string
        first_move_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: The time that each person has for their first move. No limit when absent.
        first_move_miss:
          oneOf:
          - $ref: '#/components/schemas/FirstMoveMiss'
            description: '`abort` by default.'
          - type: 'null'
        absence_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            How long the person to move may be gone before the game can be claimed: 1 s to 1 h. By default 30 s, but never in
            a game whose clock starts at over three hours.
      additionalProperties: false
    ClockView:
      allOf:
      - $ref: '#/components/schemas/TimeControl'
      - type: object
        required:
        - remaining_ms
        - running
        - at
        properties:
          seats:
            type:
            - object
            - 'null'
            description: The seats that have other settings.
            additionalProperties:
              $ref: '#/components/schemas/TimeControl'
            propertyNames:
              type: string
          first_move_ms:
            type:
            - integer
            - 'null'
            format: int32
            minimum: 0
          first_move_miss:
            oneOf:
            - $ref: '#/components/schemas/FirstMoveMiss'
            - type: 'null'
          absence_ms:
            type:
            - integer
            - 'null'
            format: int32
            minimum: 0
          remaining_ms:
            type: object
            description: In byo-yomi, of the present period.
            additionalProperties:
              type: integer
              format: int64
              minimum: 0
            propertyNames:
              type: string
          periods_left:
            type:
            - object
            - 'null'
            description: 'For each seat with byo-yomi: the periods that follow once `remaining_ms` has run out.'
            additionalProperties:
              type: integer
              format: int32
              minimum: 0
            propertyNames:
              type: string
          running:
            type: array
            items:
              $ref: '#/components/schemas/Seat'
            description: These seats have been losing time since `at`.
          at:
            $ref: '#/components/schemas/Timestamp'
          flag_at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
              description: When the running seat is out of time, by whichever limit. Absent where `remaining_ms` alone says that.
            - type: 'null'
          deadline:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
              description: When the layouts still due are dealt at random, or the first move of the seat to move is missed.
            - type: 'null'
      description: A clock's settings, and its readings at the time `at`.
    CommandType:
      oneOf:
      - $ref: '#/components/schemas/SocketVerb'
      - $ref: '#/components/schemas/ActionType'
    Continuation:
      allOf:
      - $ref: '#/components/schemas/ExplorerResults'
      - type: object
        required:
        - move
        - equivalents
        - opening
        properties:
          move:
            type: string
          notated_move:
            type:
            - string
            - 'null'
            description: In the notation that `?notation=` asked for.
          equivalents:
            type: array
            items:
              type: string
            description: Its mirror images, which are counted with it.
          opening:
            oneOf:
            - $ref: '#/components/schemas/Names'
              description: The name of the position that it leads to.
            - type: 'null'
    Created:
      allOf:
      - $ref: '#/components/schemas/View'
      - type: object
        required:
        - tokens
        - owner_token
        properties:
          tokens:
            type: object
            description: For each `human` seat.
            additionalProperties:
              type: string
            propertyNames:
              type: string
          owner_token:
            $ref: '#/components/schemas/Token'
            description: Ends or deletes the session.
      description: A new session's view, with its tokens. They are shown this once.
    CreatedTournament:
      allOf:
      - $ref: '#/components/schemas/Tournament'
      - type: object
        required:
        - owner_token
        - tokens
        properties:
          owner_token:
            $ref: '#/components/schemas/Token'
            description: Starts it, enters and withdraws anyone, overrules results, and deletes it.
          tokens:
            type: array
            items:
              $ref: '#/components/schemas/Recruit'
            description: One for each player that was entered by `name`.
      description: A new tournament, with its tokens. They are shown this once.
    CreatedWebhook:
      allOf:
      - $ref: '#/components/schemas/Webhook'
      - type: object
        required:
        - secret
        properties:
          secret:
            type: string
            description: For checking signatures. It is shown this once.
    DealtLayout:
      type: object
      required:
      - layout
      properties:
        layout:
          type: string
      examples:
      - layout: 71528/3.B.4/92.63/B.5.1/6M741/MFM23
    Difficulty:
      type: string
      enum:
      - easy
      - medium
      - hard
    Ending:
      type: string
      description: How a game came by its result.
      enum:
      - played
      - no_show
      - withdrawal
      - overruled
      - bye
    Entered:
      type: object
      required:
      - entrant
      - tokens
      properties:
        entrant:
          type: integer
          description: Its number.
          minimum: 0
        tokens:
          type: array
          items:
            $ref: '#/components/schemas/Recruit'
          description: One for each player that was entered by `name`. They are shown this once.
    EntrantRequest:
      type: object
      description: Exactly one of these.
      properties:
        name:
          type:
          - string
          - 'null'
          description: Makes a new player, whose token comes back.
        player:
          oneOf:
          - $ref: '#/components/schemas/PlayerId'
            description: Naming another than yourself needs a key with the `sessions` scope.
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int64
          description: The AI.
          maximum: 8
          minimum: 0
        pair:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/MemberRequest'
          description: Partners, at a table of four.
          maxItems: 2
          minItems: 2
      additionalProperties: false
      examples:
      - name: Team Cy
    Event:
      allOf:
      - $ref: '#/components/schemas/EventChanges'
      - type: object
        required:
        - type
        - at
        properties:
          type:
            $ref: '#/components/schemas/EventType'
          at:
            $ref: '#/components/schemas/Timestamp'
      description: One event. It carries the view's fields that it changed; `created` carries them all. Ignore types that you do not know.
      examples:
      - type: move
        seq: 2
        at: 2026-01-01T12:00:00.000Z
        revision: 1
        ply: 1
        seat: red
        move: h2e2
        position: rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1
        last_move_points:
        - h2
        - e2
        board:
          h2: null
          e2:
            seat: red
            piece: cannon
        to_move:
        - black
        details:
          check: false
    EventChanges:
      type: object
      required:
      - seq
      properties:
        seq:
          type: integer
          format: int32
          minimum: 0
        seat:
          oneOf:
          - $ref: '#/components/schemas/Seat'
            description: The seat that acted, or went out.
          - type: 'null'
        move:
          type:
          - string
          - 'null'
          description: Append it to `moves`. After an `undo`, cut `moves` to `ply`.
        notated_move:
          type:
          - string
          - 'null'
          description: '`move` in the notation that `?notation=` asked for. It belongs in `notated_moves`.'
        offer:
          oneOf:
          - $ref: '#/components/schemas/OfferKind'
          - type: 'null'
        reason:
          oneOf:
          - $ref: '#/components/schemas/Reason'
            description: Why `seat` went out.
          - type: 'null'
        down_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: How long the service was down.
          minimum: 0
        revision:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        ply:
          type:
          - integer
          - 'null'
          minimum: 0
        start_position:
          type:
          - string
          - 'null'
        position:
          type:
          - string
          - 'null'
        last_move_points:
          type:
          - array
          - 'null'
          items:
            type: string
        board:
          type:
          - object
          - 'null'
          description: 'A patch: null empties a point.'
          additionalProperties:
            $ref: '#/components/schemas/PointContent'
          propertyNames:
            type: string
        details:
          type:
          - object
          - 'null'
        to_move:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Seat'
        legal_moves:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Only on a socket that asked for them, when its seat has the turn.
        status:
          oneOf:
          - $ref: '#/components/schemas/Status'
          - type: 'null'
        seats:
          type:
          - object
          - 'null'
          additionalProperties:
            $ref: '#/components/schemas/SeatView'
          propertyNames:
            type: string
        exchanged:
          type:
          - boolean
          - 'null'
          description: With `seats`, when a move or an undo has made the players exchange them.
        you:
          oneOf:
          - $ref: '#/components/schemas/Seat'
            description: Your seat from now on, after such an exchange.
          - type: 'null'
        layouts_due:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Seat'
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockView'
          - type: 'null'
        offers:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Offer'
        result:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
        next_session:
          type:
          - string
          - 'null'
          format: uuid
        public:
          type:
          - boolean
          - 'null'
    EventType:
      type: string
      enum:
      - created
      - joined
      - left
      - setup
      - move
      - offer
      - declined
      - undo
      - eliminated
      - resumed
      - finished
      - rematch
      - reissued
      - unlisted
    Events:
      type: object
      required:
      - events
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
    Explanation:
      type: object
      description: A cause, for a person and for a program.
      required:
      - detail
      - reason
      properties:
        detail:
          type: string
          description: The cause, in a player's words, and in Chinese if `Accept-Language` asks for that.
        reason:
          type: string
          description: The cause for a program, such as `horse_blocked`. Its parts, such as `point`, are further fields.
    Exploration:
      allOf:
      - $ref: '#/components/schemas/ExplorerResults'
        description: The sums over `moves`.
      - type: object
        required:
        - opening
        - moves
        - source
        properties:
          opening:
            oneOf:
            - $ref: '#/components/schemas/Names'
              description: The last position with a name that the game has passed through.
            - type: 'null'
          moves:
            type: array
            items:
              $ref: '#/components/schemas/Continuation'
            description: The commonest first, and then any that only lead to a named opening.
          source:
            type:
            - string
            - 'null'
            description: Whose games these are.
      description: What is known of a position.
    ExplorerResults:
      type: object
      required:
      - games
      - wins
      - draws
      properties:
        games:
          type: integer
          format: int32
          description: Those with no result too.
          minimum: 0
        wins:
          type: object
          additionalProperties:
            type: integer
            format: int32
            minimum: 0
          propertyNames:
            type: string
        draws:
          type: integer
          format: int32
          minimum: 0
    Export:
      type: object
      required:
      - player
      - sessions
      - next_cursor
      properties:
        player:
          $ref: '#/components/schemas/Player'
        sessions:
          type: array
          items:
            $ref: '#/components/schemas/ExportedGame'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
    ExportedGame:
      allOf:
      - $ref: '#/components/schemas/GameRow'
      - type: object
        required:
        - format
        - record
        properties:
          format:
            type: string
          record:
            type:
            - string
            - 'null'
            description: The record file, with only what the caller may see. Null if the game's log is damaged.
    FeedEvent:
      type: object
      description: One event of an app's feed, and the body of a webhook. Ignore types that you do not know.
      required:
      - id
      - type
      - timestamp
      - data
      properties:
        id:
          type: string
          description: 'A cursor: the events after it follow this one.'
        type:
          type: string
          description: Such as `session.move`, `challenge.accepted` or `player.rated`.
        timestamp:
          $ref: '#/components/schemas/Timestamp'
        data:
          type: object
      examples:
      - id: '42'
        type: player.created
        timestamp: 2026-01-01T12:00:00.000Z
        data:
          player: 0b0f6c4e-55c1-4e0c-9b5e-3f2b1f6f8a11
    FeedPage:
      type: object
      required:
      - events
      - next_cursor
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/FeedEvent'
        next_cursor:
          type: string
          description: The `after` of your next request.
    FirstMoveMiss:
      type: string
      description: 'What comes of missing `first_move_ms`: the game is aborted, or the seat loses on time.'
      enum:
      - abort
      - lose
    Game:
      type: object
      required:
      - id
      - names
      - variants
      - options
      - seats
      - pieces
      - algorithms
      - levels
      - level_ratings
      - notations
      - record_formats
      - geometry
      properties:
        id:
          type: string
        names:
          $ref: '#/components/schemas/Names'
        variants:
          type: array
          items:
            $ref: '#/components/schemas/Variant'
          description: The first is the default.
        options:
          type: array
          items:
            $ref: '#/components/schemas/GameOption'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          description: In turn order.
        pieces:
          type: array
          items:
            $ref: '#/components/schemas/PieceSpec'
        algorithms:
          type: array
          items:
            $ref: '#/components/schemas/Algorithm'
        levels:
          type: array
          items:
            type: integer
            minimum: 0
        level_ratings:
          type: array
          items:
            $ref: '#/components/schemas/LevelRating'
          description: The Elo of each level in the default variant, with level 4 at 1500.
        notations:
          type: array
          items:
            $ref: '#/components/schemas/Notation'
        record_formats:
          $ref: '#/components/schemas/RecordFormats'
        geometry:
          $ref: '#/components/schemas/Geometry'
    GameOption:
      type: object
      description: A number from `min` to `max`, or one of `choices`.
      required:
      - id
      - names
      - default
      properties:
        id:
          type: string
        names:
          $ref: '#/components/schemas/Names'
        default: {}
        min:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        max:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        choices:
          type:
          - array
          - 'null'
          items: {}
        choice_details:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ChoiceDetails'
          description: 'For an extra rule, which a game''s `options` show only while it is on: more about each of `choices`.'
    GamePage:
      type: object
      required:
      - sessions
      - next_cursor
      properties:
        sessions:
          type: array
          items:
            $ref: '#/components/schemas/GameRow'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
    GameRow:
      allOf:
      - $ref: '#/components/schemas/Summary'
      - type: object
        required:
        - public
        - you
        - to_move
        - your_turn
        - ply
        - updated_at
        - deadline
        - rating_change
        properties:
          public:
            type: boolean
          you:
            $ref: '#/components/schemas/Seat'
            description: The player's seat.
          to_move:
            type: array
            items:
              $ref: '#/components/schemas/Seat'
            description: The seat to move, or those whose layouts are due.
          your_turn:
            type: boolean
          ply:
            type: integer
            format: int32
            minimum: 0
          updated_at:
            $ref: '#/components/schemas/Timestamp'
          deadline:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
              description: When the time of a person who is awaited runs out.
            - type: 'null'
          rating_change:
            type:
            - integer
            - 'null'
            format: int32
            description: What the game did to the player's rating.
      description: A session in a player's list.
    GameValue:
      type: string
      enum:
      - loss
      - draw
      - win
    Geometry:
      type: object
      description: A board's points and lines. `x` runs right and `y` runs down, in units of one column.
      required:
      - width
      - height
      - piece_shape
      - points
      - lines
      - labels
      - quarter_turns
      properties:
        width:
          type: integer
          format: int32
          description: The largest `x`.
          minimum: 0
        height:
          type: integer
          format: int32
          description: The largest `y`.
          minimum: 0
        piece_shape:
          $ref: '#/components/schemas/PieceShape'
        points:
          type: array
          items:
            $ref: '#/components/schemas/Spot'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
        labels:
          type: array
          items:
            $ref: '#/components/schemas/Label'
        quarter_turns:
          type: object
          description: Clockwise quarter turns that bring a seat's own side to the bottom; 0 for seats not listed.
          additionalProperties:
            type: integer
            format: int32
            minimum: 0
          propertyNames:
            type: string
    Health:
      type: object
      required:
      - status
      - version
      properties:
        status:
          type: string
          examples:
          - ok
        version:
          type: string
    HintRequest:
      type: object
      properties:
        ai:
          oneOf:
          - $ref: '#/components/schemas/AiSettings'
          - type: 'null'
        candidates:
          type:
          - integer
          - 'null'
          format: int64
          description: How many moves to return, best first.
          default: 1
          minimum: 1
      additionalProperties: false
      examples:
      - ai:
          budget:
            time_ms: 200
        candidates: 3
    HouseRules:
      type: object
      required:
      - rated
      - allow
      - swap_sides
      properties:
        rated:
          type: boolean
        allow:
          $ref: '#/components/schemas/Allow'
        swap_sides:
          type: boolean
          description: Whether a rematch moves everyone on one seat.
        tournament:
          type:
          - string
          - 'null'
          format: uuid
          description: The tournament that it is a game of. Its players cannot abort it.
    JoinRequest:
      type: object
      properties:
        seat:
          type:
          - string
          - 'null'
          description: The first open seat when absent.
        name:
          type:
          - string
          - 'null'
          maxLength: 64
        token:
          type:
          - string
          - 'null'
          description: A random token of your own. Repeating the join with it returns the same seat.
          maxLength: 256
          minLength: 32
        player:
          oneOf:
          - $ref: '#/components/schemas/PlayerId'
            description: Whom to seat, for an app's server. A player's own token seats it without this.
          - type: 'null'
      additionalProperties: false
      examples:
      - name: Bo
    Joined:
      allOf:
      - $ref: '#/components/schemas/View'
      - type: object
        required:
        - token
        properties:
          token:
            $ref: '#/components/schemas/Token'
    Label:
      type: object
      description: Text printed on the board, centred on `x`, `y`.
      required:
      - text
      - x
      - y
      properties:
        text:
          type: string
        x:
          type: number
          format: float
        y:
          type: number
          format: float
    Leaderboard:
      type: object
      required:
      - players
      - next_cursor
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/Ranked'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
    LevelRating:
      type: object
      required:
      - level
      - elo
      properties:
        level:
          type: integer
          format: int32
          minimum: 0
        elo:
          type: integer
          format: int32
    Line:
      type: object
      required:
      - from
      - to
      - kind
      properties:
        from:
          type: string
        to:
          type: string
        kind:
          $ref: '#/components/schemas/LineKind'
        bend:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: The `[x, y]` control point of a curved line.
    LineKind:
      type: string
      enum:
      - plain
      - road
      - rail
    LoginRequest:
      type: object
      required:
      - username
      - password
      properties:
        username:
          type: string
          maxLength: 64
          minLength: 2
        password:
          type: string
          format: password
          maxLength: 256
          minLength: 8
        current_password:
          type:
          - string
          - 'null'
          format: password
          description: Needed once there is one, unless the caller has the `admin` scope.
      additionalProperties: false
    MemberRequest:
      type: object
      description: Exactly one of these, as in an entrant.
      properties:
        name:
          type:
          - string
          - 'null'
        player:
          oneOf:
          - $ref: '#/components/schemas/PlayerId'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int64
          maximum: 8
          minimum: 0
      additionalProperties: false
    MoveLabel:
      type: string
      enum:
      - inaccuracy
      - mistake
      - blunder
      - missed_win
    MoveRequest:
      type: object
      required:
      - move
      properties:
        move:
          type: string
        revision:
          type:
          - integer
          - 'null'
          format: int32
          description: The revision that you decided on. It makes a retry safe.
          minimum: 0
      additionalProperties: false
      examples:
      - move: h2e2
        revision: 0
    Moves:
      oneOf:
      - type: array
        items:
          type: string
      - type: string
      description: A list of moves, or all of them in one string.
    Names:
      type: object
      description: A name in English and in Chinese.
      required:
      - en
      - zh
      properties:
        en:
          type: string
        zh:
          type: string
    Notation:
      type: string
      description: A way to write moves besides the canonical one.
      enum:
      - iccs
      - wxf
      - chinese
    Offer:
      type: object
      required:
      - type
      - by
      - accepted
      properties:
        type:
          $ref: '#/components/schemas/OfferKind'
        by:
          $ref: '#/components/schemas/Seat'
        accepted:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          description: Every seat that has agreed so far, starting with `by`.
    OfferKind:
      type: string
      enum:
      - draw
      - undo
      - rematch
    Opening:
      type: object
      required:
      - moves
      properties:
        position:
          type:
          - string
          - 'null'
        moves:
          type: array
          items:
            type: string
    OpeningRequest:
      oneOf:
      - $ref: '#/components/schemas/Moves'
      - $ref: '#/components/schemas/OpeningSetup'
      description: Moves from the usual start, or from a position.
    OpeningSetup:
      type: object
      properties:
        position:
          type:
          - string
          - 'null'
        moves:
          oneOf:
          - $ref: '#/components/schemas/Moves'
          - type: 'null'
      additionalProperties: false
    Outcome:
      type: object
      description: The result of a game.
      required:
      - winners
      - reason
      properties:
        winners:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          description: Includes a partner who is out. Empty for a draw, and for an aborted game.
        reason:
          $ref: '#/components/schemas/Reason'
    OverruleRequest:
      type: object
      required:
      - result
      properties:
        result:
          $ref: '#/components/schemas/Verdict'
      additionalProperties: false
      examples:
      - result: draw
    OwnPuzzle:
      type: object
      description: A mistake as a puzzle. An attempt at it gives this `setup`.
      required:
      - ply
      - seat
      - label
      - setup
      properties:
        ply:
          type: integer
          minimum: 0
        seat:
          $ref: '#/components/schemas/Seat'
        label:
          $ref: '#/components/schemas/MoveLabel'
        setup:
          $ref: '#/components/schemas/Setup'
    Params:
      type: object
      description: For `mcts` and `ismcts`.
      properties:
        selection:
          type:
          - string
          - 'null'
          description: '`puct` (the default) or `ucb1`.'
        exploration:
          type:
          - number
          - 'null'
          format: double
          maximum: 100
          minimum: 0
        widening:
          type:
          - number
          - 'null'
          format: double
          description: A node visited n times tries its best `widening` × √n moves; 0 tries them all.
          maximum: 100
          minimum: 0
        rollout:
          type:
          - string
          - 'null'
          description: '`greedy` (the default) or `random`. Random rollouts go to the end unless `rollout_depth` is given.'
        rollout_depth:
          type:
          - integer
          - 'null'
          format: int64
          description: Moves played out before a leaf is evaluated.
          maximum: 1000
          minimum: 0
      additionalProperties: false
    Piece:
      type: object
      description: A piece on the board.
      required:
      - seat
      - piece
      properties:
        seat:
          $ref: '#/components/schemas/Seat'
        piece:
          type:
          - string
          - 'null'
          description: Null when the viewer may not see what it is.
    PieceShape:
      type: string
      enum:
      - stone
      - disc
      - tile
    PieceSpec:
      type: object
      description: A kind of piece, and how to label it.
      required:
      - id
      - symbol
      - faces
      properties:
        id:
          type: string
        symbol:
          type: string
          description: Its character in positions and layouts; empty for plain stones.
        faces:
          type: array
          items:
            type: string
          description: 'What is written on it: one text for all seats, one for each seat in turn order, or none.'
    Player:
      type: object
      required:
      - id
      - name
      - created_at
      - banned
      - ratings
      properties:
        id:
          $ref: '#/components/schemas/PlayerId'
        name:
          type: string
        created_at:
          $ref: '#/components/schemas/Timestamp'
        banned:
          type: boolean
        username:
          type:
          - string
          - 'null'
          description: Shown only to the player and its app.
        external_id:
          type:
          - string
          - 'null'
          description: Shown only to the player and its app.
        ratings:
          type: object
          description: By game, for each in which it has finished a rated game.
          additionalProperties:
            $ref: '#/components/schemas/Rating'
          propertyNames:
            type: string
    PlayerChanges:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          maxLength: 64
          minLength: 1
        banned:
          type:
          - boolean
          - 'null'
          description: Needs the `admin` scope.
      additionalProperties: false
      examples:
      - name: Ann
    PlayerId:
      type: string
      format: uuid
    PlayerNotice:
      oneOf:
      - type: object
        description: A challenge from or to the player was made or closed.
        required:
        - challenge
        - type
        properties:
          challenge:
            $ref: '#/components/schemas/Challenge'
          type:
            type: string
            enum:
            - challenge
      - type: object
        description: The same for its own seek, or one that names it as partner.
        required:
        - seek
        - type
        properties:
          seek:
            $ref: '#/components/schemas/Seek'
          type:
            type: string
            enum:
            - seek
      - allOf:
        - allOf:
          - type: object
            description: Which game a notice is about.
            required:
            - session
            - game
            - seat
            - seq
            properties:
              session:
                type: string
                format: uuid
              game:
                type: string
              seat:
                $ref: '#/components/schemas/Seat'
                description: The player's.
              seq:
                type: integer
                format: int32
                description: The session's event that brought it about.
                minimum: 0
          - type: object
            description: Every seat is taken.
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - start
        description: Every seat is taken.
      - allOf:
        - allOf:
          - type: object
            description: Which game a notice is about.
            required:
            - session
            - game
            - seat
            - seq
            properties:
              session:
                type: string
                format: uuid
              game:
                type: string
              seat:
                $ref: '#/components/schemas/Seat'
                description: The player's.
              seq:
                type: integer
                format: int32
                description: The session's event that brought it about.
                minimum: 0
          - type: object
            description: It is to move, or to set up.
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - turn
        description: It is to move, or to set up.
      - allOf:
        - type: object
          description: Which game a notice is about.
          required:
          - session
          - game
          - seat
          - seq
          properties:
            session:
              type: string
              format: uuid
            game:
              type: string
            seat:
              $ref: '#/components/schemas/Seat'
              description: The player's.
            seq:
              type: integer
              format: int32
              description: The session's event that brought it about.
              minimum: 0
        - type: object
          required:
          - result
          properties:
            result:
              $ref: '#/components/schemas/Outcome'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - end
      - allOf:
        - type: object
          description: What one game did to one player's rating.
          required:
          - player
          - session
          - game
          - rating
          - change
          properties:
            player:
              $ref: '#/components/schemas/PlayerId'
            session:
              type: string
              format: uuid
            game:
              type: string
            rating:
              type: integer
              format: int32
            change:
              type: integer
              format: int32
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - rating
      description: A message on a player's socket. Ignore types that you do not know.
    PlayerRequest:
      type: object
      required:
      - name
      properties:
        name:
          type: string
          description: For a user who already has a player, it changes nothing.
          maxLength: 64
          minLength: 1
        external_id:
          type:
          - string
          - 'null'
          description: Your own id for a user whom your server vouches for. Needs a key with the `sessions` scope.
          maxLength: 256
          minLength: 1
      additionalProperties: false
      examples:
      - name: Ann
    PlayerState:
      type: object
      description: 'All that a player has under way: its own socket''s first message, and the answer to `sync`.'
      required:
      - type
      - player
      - sessions
      - challenges
      - seeks
      properties:
        type:
          type: string
          pattern: ^state$
        player:
          $ref: '#/components/schemas/Player'
        sessions:
          type: array
          items:
            $ref: '#/components/schemas/GameRow'
          description: The newest 200 that are unfinished.
        challenges:
          type: array
          items:
            $ref: '#/components/schemas/Challenge'
        seeks:
          type: array
          items:
            $ref: '#/components/schemas/Seek'
    PointContent:
      oneOf:
      - $ref: '#/components/schemas/Piece'
        description: A piece, or null for an empty point.
      - type: 'null'
    Presence:
      type: object
      description: The part of a view that no event carries.
      required:
      - connected
      - claimable_at
      properties:
        connected:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          description: The seats that have a socket open.
        claimable_at:
          oneOf:
          - $ref: '#/components/schemas/Timestamp'
            description: The person to move has left a clocked game, which can be claimed from this time on.
          - type: 'null'
    Problem:
      allOf:
      - type: object
        description: A cause, for a person and for a program.
        required:
        - detail
        - reason
        properties:
          detail:
            type: string
            description: The cause, in a player's words, and in Chinese if `Accept-Language` asks for that.
          reason:
            type: string
            description: The cause for a program, such as `horse_blocked`. Its parts, such as `point`, are further fields.
      - type: object
        required:
        - status
        - code
        - title
        properties:
          status:
            type: integer
            format: int32
            minimum: 0
          code:
            $ref: '#/components/schemas/ProblemCode'
          title:
            type: string
          candidates:
            type:
            - array
            - 'null'
            items:
              type: string
            description: 'For `ambiguous_move`: the moves that it could mean.'
      description: Why a request was refused. A refused request changes nothing.
      examples:
      - status: 422
        code: illegal_move
        title: Illegal move
        detail: 'b0d1: the horse is blocked at c0'
        reason: horse_blocked
        move: b0d1
        point: c0
    ProblemCode:
      type: string
      description: Clients must tolerate new codes.
      enum:
      - invalid_request
      - unauthorized
      - forbidden
      - not_found
      - method_not_allowed
      - request_timeout
      - not_your_turn
      - stale_revision
      - game_over
      - seat_taken
      - wrong_status
      - name_taken
      - cursor_expired
      - too_large
      - unreadable_move
      - ambiguous_move
      - illegal_move
      - invalid_position
      - invalid_layout
      - invalid_record
      - invalid_option
      - rate_limited
      - internal
      - overloaded
      - storage_unavailable
    Puzzle:
      allOf:
      - $ref: '#/components/schemas/State'
      - type: object
        required:
        - id
        - game
        - variant
        - options
        - themes
        - difficulty
        - rating
        properties:
          id:
            type: string
          game:
            type: string
          variant:
            type: string
          options:
            type: object
          themes:
            type: array
            items:
              type: string
          difficulty:
            $ref: '#/components/schemas/Difficulty'
          rating:
            type: integer
            format: int32
            minimum: 0
          your_rating:
            oneOf:
            - $ref: '#/components/schemas/Rating'
              description: A signed-in player's, at this game's puzzles.
            - type: 'null'
      description: A puzzle without its solution. The side to move is the solver.
    PuzzleRating:
      allOf:
      - $ref: '#/components/schemas/Rating'
      - type: object
        required:
        - change
        properties:
          change:
            type: integer
            format: int32
            description: 0 for a puzzle that the player had tried before.
      description: What an attempt did to its player's rating.
    PuzzleStatus:
      type: string
      enum:
      - continue
      - solved
      - wrong
    PuzzleThemes:
      type: object
      required:
      - count
      - themes
      - source
      properties:
        count:
          type: integer
          minimum: 0
        themes:
          type: array
          items:
            $ref: '#/components/schemas/ThemeCount'
        source:
          type: string
          description: Whose games they come from.
    Ranked:
      allOf:
      - $ref: '#/components/schemas/Rating'
      - type: object
        required:
        - rank
        - id
        - name
        properties:
          rank:
            type: integer
            format: int64
            description: From 1.
            minimum: 0
          id:
            $ref: '#/components/schemas/PlayerId'
          name:
            type: string
    Rating:
      type: object
      required:
      - rating
      - deviation
      - provisional
      - games
      properties:
        rating:
          type: integer
          format: int32
        deviation:
          type: integer
          format: int32
          description: Glicko-2's RD. It grows while the player does not play.
        provisional:
          type: boolean
          description: Whether the deviation is 110 or more.
        games:
          type: integer
          format: int32
          minimum: 0
    ReadRecord:
      allOf:
      - $ref: '#/components/schemas/Record'
      - type: object
        required:
        - warnings
        properties:
          warnings:
            type: array
            items:
              $ref: '#/components/schemas/Explanation'
            description: What was skipped, or read with doubt.
    Reason:
      type: string
      description: Why a game ended or a seat went out. Clients must tolerate new reasons.
      enum:
      - resignation
      - timeout
      - agreement
      - aborted
      - abandonment
      - adjudication
      - recorded
      - repetition
      - checkmate
      - stalemate
      - perpetual_check
      - perpetual_chase
      - mutual_check
      - mutual_chase
      - no_capture_limit
      - insufficient_material
      - five
      - six
      - full_board
      - overline
      - double_four
      - double_three
      - double_pass
      - two_pieces
      - blocked
      - no_mill_limit
      - elimination
      - no_battle_limit
      - flag_captured
      - no_moves
      - passes
      - resigned
    Record:
      type: object
      description: One game of a record file.
      required:
      - setup
      - result
      - tags
      properties:
        setup:
          $ref: '#/components/schemas/Setup'
          description: The start and the main line.
        result:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
            description: What the file states, or else what the board shows.
          - type: 'null'
        tags:
          type: object
          additionalProperties:
            type: string
          propertyNames:
            type: string
        tree:
          type: array
          items:
            $ref: '#/components/schemas/RecordLine'
          description: The main line and then each variation. Absent when there is no variation, comment or mark.
    RecordEntry:
      oneOf:
      - $ref: '#/components/schemas/ReadRecord'
      - type: object
        required:
        - layout
        properties:
          layout:
            type: string
      - type: object
        required:
        - error
        properties:
          error:
            $ref: '#/components/schemas/Problem'
    RecordFormats:
      type: object
      required:
      - read
      - write
      properties:
        read:
          type: array
          items:
            type: string
        write:
          type: array
          items:
            type: string
          description: The first is the default.
    RecordLine:
      type: object
      description: The main line, or a variation. A variation comes after its parent, in the order that PGN would write it.
      required:
      - moves
      properties:
        parent:
          type:
          - integer
          - 'null'
          description: The index of the line that this one leaves. The main line has none.
          minimum: 0
        ply:
          type: integer
          description: How many moves of the game come before this line's first.
          minimum: 0
        comment:
          type: string
          description: What is said before its first move.
        moves:
          type: array
          items:
            type: string
        notes:
          type: array
          items:
            $ref: '#/components/schemas/RecordNote'
      additionalProperties: false
    RecordNote:
      type: object
      description: What is said about one move.
      required:
      - ply
      properties:
        ply:
          type: integer
          description: The move's number in the game, from 1.
          minimum: 0
        comment:
          type: string
        marks:
          type: array
          items:
            type: string
          description: Such as `!`, `?!` and `+/-`, or one of PGN's numbered glyphs, such as `$22`.
      additionalProperties: false
    Records:
      type: object
      required:
      - records
      properties:
        records:
          type: array
          items:
            $ref: '#/components/schemas/RecordEntry'
      examples:
      - records:
        - setup:
            variant: standard
            options: {}
            moves:
            - h2e2
            - h9g7
          result: null
          tags:
            Red: Ann
          warnings: []
    Recruit:
      type: object
      description: A player made for a tournament, with its token. It is shown this once.
      required:
      - entrant
      - player
      - name
      - token
      properties:
        entrant:
          type: integer
          minimum: 0
        player:
          $ref: '#/components/schemas/PlayerId'
        name:
          type: string
        token:
          $ref: '#/components/schemas/Token'
    ReissueRequest:
      type: object
      required:
      - seat
      properties:
        seat:
          type: string
      additionalProperties: false
      examples:
      - seat: red
    Reissued:
      type: object
      required:
      - seat
      - token
      properties:
        seat:
          $ref: '#/components/schemas/Seat'
        token:
          $ref: '#/components/schemas/Token'
    Review:
      type: object
      required:
      - moves
      - accuracy
      - turning_point
      properties:
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReviewedMove'
          description: One for each move. Those of one turn share its values, and the last has its `loss` and `label`.
        accuracy:
          type: object
          description: From 0 to 100, for each seat that made a move.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
        turning_point:
          type:
          - integer
          - 'null'
          description: The `ply` of the costliest marked move, by a seat that lost if one made any.
          minimum: 0
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/OwnPuzzle'
          description: The worst mistakes, in order of play, for their players to try again.
    ReviewLine:
      oneOf:
      - type: object
        required:
        - done
        - total
        - type
        properties:
          done:
            type: integer
            minimum: 0
          total:
            type: integer
            minimum: 0
          type:
            type: string
            enum:
            - progress
      - type: object
        required:
        - review
        - type
        properties:
          review:
            $ref: '#/components/schemas/Review'
          type:
            type: string
            enum:
            - review
      - type: object
        required:
        - error
        - type
        properties:
          error:
            $ref: '#/components/schemas/Problem'
          type:
            type: string
            enum:
            - error
      description: A line of a reply with progress. The last is a `review` or an `error`.
    ReviewRequest:
      type: object
      description: A game, as a setup.
      properties:
        variant:
          type:
          - string
          - 'null'
        options:
          type:
          - object
          - 'null'
        position:
          type:
          - string
          - 'null'
        moves:
          oneOf:
          - $ref: '#/components/schemas/Moves'
          - type: 'null'
        effort:
          type:
          - integer
          - 'null'
          format: int64
          description: This many times the usual work.
          default: 1
          maximum: 10
          minimum: 1
      additionalProperties: false
      examples:
      - moves:
        - h2e2
        - h9g7
        - e2e6
    ReviewedMove:
      type: object
      required:
      - ply
      - seat
      - move
      - value
      - chances
      - mate
      - best
      - best_value
      - line
      - loss
      - label
      properties:
        ply:
          type: integer
          description: From 1.
          minimum: 0
        seat:
          $ref: '#/components/schemas/Seat'
        move:
          type: string
        value:
          type: number
          format: double
          description: 'After it, and for its seat: the chance of a win less that of a loss.'
        chances:
          type: number
          format: double
          description: The first seat's expected score after it, from 0 to 100.
        mate:
          type:
          - integer
          - 'null'
          format: int32
          description: Plies from the start of the turn to a proven win; negative for a loss.
        best:
          type: string
          description: The engine's whole turn, which `line` begins with.
        best_value:
          type: number
          format: double
        line:
          type: array
          items:
            type: string
        loss:
          type: number
          format: double
          description: '`best_value` less `value`, and never below 0.'
        label:
          oneOf:
          - $ref: '#/components/schemas/MoveLabel'
          - type: 'null'
        notated_move:
          type:
          - string
          - 'null'
          description: '`move` and `line` in the notation that `?notation=` asked for.'
        notated_line:
          type:
          - array
          - 'null'
          items:
            type: string
    Score:
      type: object
      required:
      - value
      - points
      properties:
        value:
          type: number
          format: double
          description: From -1 (lost) to 1 (won).
        points:
          type: integer
          format: int32
          description: In the evaluation's own unit.
        mate:
          type:
          - integer
          - 'null'
          format: int32
          description: Plies to a proven win; negative for a loss.
        exact:
          oneOf:
          - $ref: '#/components/schemas/GameValue'
            description: |-
              The result of perfect play, where tables know it. They know no draw rules, so only a `mate` is sure to be won in
              time. Morris only.
          - type: 'null'
    Seat:
      type: string
      description: A place at the table. Each game uses some of these.
      enum:
      - red
      - black
      - white
      - south
      - east
      - north
      - west
    SeatClock:
      type: object
      properties:
        initial_ms:
          type:
          - integer
          - 'null'
          format: int64
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
        move_ms:
          type:
          - integer
          - 'null'
          format: int64
        byoyomi_ms:
          type:
          - integer
          - 'null'
          format: int64
        periods:
          type:
          - integer
          - 'null'
          format: int64
      additionalProperties: false
    SeatKind:
      type: string
      enum:
      - human
      - open
      - ai
    SeatSettings:
      type: object
      description: An `ai` seat also takes the fields of an `ai` object.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/SeatKind'
        name:
          type:
          - string
          - 'null'
          maxLength: 64
        player:
          oneOf:
          - $ref: '#/components/schemas/PlayerId'
            description: For a `human` seat, which then has that player's name. Naming another needs a key with the `sessions` scope.
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int64
          maximum: 8
          minimum: 0
        algorithm:
          oneOf:
          - $ref: '#/components/schemas/Algorithm'
          - type: 'null'
        budget:
          oneOf:
          - $ref: '#/components/schemas/Budget'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        threads:
          type:
          - integer
          - 'null'
          format: int64
        params:
          oneOf:
          - $ref: '#/components/schemas/Params'
          - type: 'null'
        book:
          type:
          - boolean
          - 'null'
        conventions:
          type:
          - boolean
          - 'null'
        resign:
          type:
          - boolean
          - 'null'
          description: Whether an `ai` seat gives up a hopeless game. Off by default.
        min_think_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: An `ai` seat moves no sooner than this.
          maximum: 10000
          minimum: 0
      additionalProperties: false
    SeatView:
      type: object
      description: Who sits in a seat. An AI's also has the fields of its `ai` object, without the seed.
      required:
      - type
      - name
      properties:
        type:
          $ref: '#/components/schemas/SeatKind'
        name:
          type:
          - string
          - 'null'
        player:
          oneOf:
          - $ref: '#/components/schemas/PlayerId'
            description: The player who sits here, if it is one.
          - type: 'null'
      additionalProperties: {}
    Seek:
      allOf:
      - $ref: '#/components/schemas/Terms'
      - type: object
        required:
        - id
        - status
        - player
        - partner
        - rating
        - created_at
        - ai_at
        - expires_at
        - session
        properties:
          id:
            type: string
            format: uuid
          status:
            $ref: '#/components/schemas/SeekStatus'
          player:
            $ref: '#/components/schemas/PlayerId'
          partner:
            oneOf:
            - $ref: '#/components/schemas/PlayerId'
              description: The seek waits until this player has one that names it back.
            - type: 'null'
          rating:
            type: integer
            format: int32
            description: The player's, when the seek was made.
          created_at:
            $ref: '#/components/schemas/Timestamp'
          ai_at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
              description: When AIs take the other seats, if nobody has been found.
            - type: 'null'
          expires_at:
            $ref: '#/components/schemas/Timestamp'
          session:
            type:
            - string
            - 'null'
            format: uuid
            description: The game, once it is `matched`.
      description: A player's wish for a game. Seeks of one app with equal terms are a pool.
    SeekList:
      type: object
      required:
      - seeks
      properties:
        seeks:
          type: array
          items:
            $ref: '#/components/schemas/Seek'
    SeekRequest:
      type: object
      description: It meets only seeks with the same game, variant, options, clock, `rated` and `public`.
      required:
      - game
      properties:
        game:
          type: string
        variant:
          type:
          - string
          - 'null'
        options:
          type:
          - object
          - 'null'
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockSettings'
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
        public:
          type:
          - boolean
          - 'null'
          description: Whether the game is listed.
        partner:
          oneOf:
          - $ref: '#/components/schemas/PlayerId'
            description: 'At a table of four: a player whose own seek names you.'
          - type: 'null'
        ai_after_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: After this long, AIs of your strength take the other seats. Never when absent.
        expires_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: Ten minutes after any `ai_after_ms` by default, or a day for a clock of over three hours. At most two weeks.
      additionalProperties: false
      examples:
      - game: xiangqi
        clock:
          initial_ms: 600000
        rated: true
        ai_after_ms: 20000
    SeekStatus:
      type: string
      enum:
      - open
      - matched
      - cancelled
      - expired
    SessionPage:
      type: object
      required:
      - sessions
      - next_cursor
      properties:
        sessions:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
    SessionRequest:
      type: object
      required:
      - game
      properties:
        game:
          type: string
        variant:
          type:
          - string
          - 'null'
        options:
          type:
          - object
          - 'null'
        position:
          type:
          - string
          - 'null'
        moves:
          oneOf:
          - $ref: '#/components/schemas/Moves'
          - type: 'null'
        seats:
          type:
          - object
          - 'null'
          description: Seats left out are `ai`; with none at all, the first is `human`.
          additionalProperties:
            $ref: '#/components/schemas/SeatSettings'
          propertyNames:
            type: string
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockSettings'
          - type: 'null'
        public:
          type:
          - boolean
          - 'null'
          description: Whether it is listed.
        hints:
          type:
          - boolean
          - 'null'
          description: By default, only when every other seat is `ai`.
        tags:
          type:
          - object
          - 'null'
          description: 'What its record says of it, named as in PGN: `Event`, `Round`…'
          additionalProperties:
            type: string
          propertyNames:
            type: string
        rated:
          type:
          - boolean
          - 'null'
          description: Every seat must then be a player's, an AI level's, or open.
        allow:
          oneOf:
          - $ref: '#/components/schemas/AllowSettings'
          - type: 'null'
        swap_sides:
          type:
          - boolean
          - 'null'
          description: Whether a rematch moves everyone on one seat, as it does by default unless the game has a handicap.
        metadata:
          type:
          - object
          - 'null'
          description: Your own, of up to 4 KiB. Whoever can see the session sees it.
      additionalProperties: false
      examples:
      - game: xiangqi
        seats:
          red:
            type: human
            name: Ann
          black:
            type: ai
            level: 4
        clock:
          initial_ms: 600000
          increment_ms: 5000
    Setup:
      type: object
      description: A start position and the moves played from it.
      properties:
        variant:
          type:
          - string
          - 'null'
        options:
          type: object
        position:
          type:
          - string
          - 'null'
        moves:
          type: array
          items:
            type: string
    SetupRequest:
      type: object
      description: A start position (the usual one when absent) and moves played from it.
      properties:
        variant:
          type:
          - string
          - 'null'
        options:
          type:
          - object
          - 'null'
        position:
          type:
          - string
          - 'null'
        moves:
          oneOf:
          - $ref: '#/components/schemas/Moves'
          - type: 'null'
      additionalProperties: false
      examples:
      - moves:
        - h2e2
        - h9g7
    SignInRequest:
      type: object
      required:
      - username
      - password
      properties:
        username:
          type: string
        password:
          type: string
          format: password
      additionalProperties: false
    SignedIn:
      allOf:
      - $ref: '#/components/schemas/Player'
      - type: object
        required:
        - token
        properties:
          token:
            $ref: '#/components/schemas/Token'
      description: A player, with a new token. It is shown this once.
    SocketAnswer:
      oneOf:
      - $ref: '#/components/schemas/SocketError'
      - $ref: '#/components/schemas/SocketSuccess'
      description: The answer to a client's message.
      examples:
      - type: ack
        id: c1
        seq: 2
    SocketCommand:
      type: object
      description: 'A client''s message: a move, any action, `sync` for a fresh `state`, or `ping`.'
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/CommandType'
        id:
          description: Yours to choose; it comes back in the `ack` or `error`.
        move:
          type:
          - string
          - 'null'
        revision:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        seq:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        layout:
          type:
          - string
          - 'null'
        result:
          oneOf:
          - $ref: '#/components/schemas/StatedResult'
          - type: 'null'
      additionalProperties: false
      examples:
      - type: move
        move: h2e2
        revision: 0
        id: c1
      - type: sync
    SocketError:
      allOf:
      - $ref: '#/components/schemas/Problem'
      - type: object
        required:
        - type
        properties:
          type:
            $ref: '#/components/schemas/SocketErrorType'
          id: {}
      description: A refused command. The socket stays open.
    SocketErrorType:
      type: string
      enum:
      - error
    SocketPresence:
      allOf:
      - $ref: '#/components/schemas/Presence'
      - type: object
        required:
        - type
        properties:
          type:
            type: string
            pattern: ^presence$
      description: 'Sent to a socket that asked for it: at first, and whenever a field changes.'
    SocketState:
      type: object
      description: 'The whole view: a socket''s first message, and the answer to `sync`.'
      required:
      - type
      - seq
      - session
      properties:
        type:
          type: string
          pattern: ^state$
        seq:
          type: integer
          format: int32
          minimum: 0
        session:
          $ref: '#/components/schemas/View'
    SocketSuccess:
      oneOf:
      - type: object
        description: The change is stored for good; `seq` is its last event's.
        required:
        - seq
        - type
        properties:
          id: {}
          seq:
            type: integer
            format: int32
            minimum: 0
          type:
            type: string
            enum:
            - ack
      - type: object
        required:
        - type
        properties:
          id: {}
          type:
            type: string
            enum:
            - pong
    SocketVerb:
      type: string
      enum:
      - move
      - sync
      - ping
    Spot:
      type: object
      description: A point of the board.
      required:
      - id
      - x
      - y
      - kind
      properties:
        id:
          type: string
        x:
          type: integer
          format: int32
          minimum: 0
        y:
          type: integer
          format: int32
          minimum: 0
        kind:
          $ref: '#/components/schemas/SpotKind'
        home:
          oneOf:
          - $ref: '#/components/schemas/Seat'
            description: The seat that sets up here.
          - type: 'null'
        slot:
          type:
          - integer
          - 'null'
          format: int32
          description: Its place in that seat's layout.
          minimum: 0
    SpotKind:
      type: string
      enum:
      - plain
      - star
      - cross
      - post
      - camp
      - headquarters
      - centre
    State:
      type: object
      description: A game at one moment.
      required:
      - ply
      - start_position
      - position
      - moves
      - last_move_points
      - board
      - to_move
      - legal_moves
      - details
      - result
      properties:
        ply:
          type: integer
          minimum: 0
        start_position:
          type: string
        position:
          type: string
        moves:
          type: array
          items:
            type: string
        notated_moves:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The same moves in the notation that `?notation=` asked for.
        last_move_points:
          type: array
          items:
            type: string
          description: The points to mark for the last move, its destination last.
        board:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Piece'
          propertyNames:
            type: string
        to_move:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        legal_moves:
          type: array
          items:
            type: string
        details:
          type: object
          description: 'The game''s own: check, men in hand, the winning line, forbidden points, battles.'
        result:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
      examples:
      - ply: 1
        start_position: 15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 b
        position: 15/15/15/15/15/15/15/7x7/15/15/15/15/15/15/15 w
        moves:
        - h8
        last_move_points:
        - h8
        board:
          h8:
            seat: black
            piece: stone
        to_move:
        - white
        legal_moves:
        - a1
        - a2
        details:
          winning_line: null
        result: null
    StatedReason:
      type: string
      description: '`adjudication` by default. The reason always shows that the result was not reached in play.'
      enum:
      - adjudication
      - aborted
    StatedResult:
      type: object
      description: The result that the owner gives a game.
      required:
      - winners
      properties:
        winners:
          type: array
          items:
            type: string
          description: Empty for a draw. Naming a seat names its partner too.
          maxItems: 4
        reason:
          oneOf:
          - $ref: '#/components/schemas/StatedReason'
          - type: 'null'
      additionalProperties: false
      examples:
      - winners:
        - red
    Status:
      type: string
      enum:
      - waiting
      - setup
      - playing
      - finished
    Stop:
      type: string
      description: Why a search ended.
      enum:
      - depth
      - nodes
      - iterations
      - time
      - complete
      - cancelled
    Style:
      type: object
      description: Each is an estimate from 0 to 1. It starts at a usual value, and moves as the seat shows more.
      required:
      - boldness
      - bluffing
      properties:
        boldness:
          type: number
          format: float
          description: The share of its chances to attack that it takes.
        bluffing:
          type: number
          format: float
          description: Of its pieces that step up to a proven winner, the share that are colonels or weaker.
    Summary:
      type: object
      description: A session in a listing. Stored with it, so new fields need defaults.
      required:
      - id
      - game
      - variant
      - options
      - created_at
      - status
      - seats
      properties:
        id:
          type: string
          format: uuid
        game:
          type: string
        variant:
          type: string
        options:
          type: object
        created_at:
          $ref: '#/components/schemas/Timestamp'
        status:
          $ref: '#/components/schemas/Status'
        seats:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/SeatView'
          propertyNames:
            type: string
        exchanged:
          type: boolean
          description: Whether each player now has the seat that the other began in.
        clock:
          oneOf:
          - $ref: '#/components/schemas/TimeControl'
          - type: 'null'
        result:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
        rated:
          type: boolean
        metadata:
          type:
          - object
          - 'null'
    Terms:
      type: object
      description: In canonical form, so that equal terms are written alike.
      required:
      - game
      - variant
      - options
      - clock
      - rated
      - public
      properties:
        game:
          type: string
        variant:
          type: string
        options:
          type: object
        clock:
          oneOf:
          - $ref: '#/components/schemas/TimeControl'
            description: Also with `first_move_ms`, and whatever else a session's clock was given.
          - type: 'null'
        rated:
          type: boolean
        public:
          type: boolean
    Theme:
      type: object
      description: What a puzzle is about.
      required:
      - id
      - names
      properties:
        id:
          type: string
        names:
          $ref: '#/components/schemas/Names'
    ThemeCount:
      allOf:
      - $ref: '#/components/schemas/Theme'
      - type: object
        required:
        - count
        properties:
          count:
            type: integer
            minimum: 0
    TieBreaks:
      type: object
      description: They apply in this order, and then the number of wins. A bye counts as meeting an entrant with one's own points.
      required:
      - sonneborn_berger
      - head_to_head
      properties:
        buchholz:
          type:
          - number
          - 'null'
          format: double
          description: 'In a Swiss: the sum of the opponents'' points.'
        sonneborn_berger:
          type: number
          format: double
          description: The sum of each opponent's points times the points scored against it.
        head_to_head:
          type: number
          format: double
          description: The points scored against those who are still level, if they have all met.
    TimeControl:
      type: object
      description: 'Time for the game, for each turn, or both. This is a stored form: add to it, but never change it.'
      properties:
        initial_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: For the game. Absent when the clock has only `move_ms`.
          minimum: 0
        increment_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: Added after each turn.
          minimum: 0
        move_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: The most that one turn may take.
          minimum: 0
        byoyomi_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: The length of each period that follows `initial_ms`. A turn that ends within a period does not use it up.
          minimum: 0
        periods:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
    Timestamp:
      type: string
      format: date-time
      description: A time in RFC 3339, to the millisecond.
    Token:
      type: string
      description: Has no `Debug`, so that it cannot reach a log.
    TokenInfo:
      type: object
      description: One of the places where a player is signed in.
      required:
      - id
      - created_at
      - current
      properties:
        id:
          type: string
          format: uuid
        created_at:
          $ref: '#/components/schemas/Timestamp'
        current:
          type: boolean
          description: Whether this request was made with it.
    TokenList:
      type: object
      required:
      - tokens
      properties:
        tokens:
          type: array
          items:
            $ref: '#/components/schemas/TokenInfo'
    Tournament:
      allOf:
      - $ref: '#/components/schemas/TournamentSummary'
      - type: object
        required:
        - openings
        - entrants
        - standings
        - cross_table
        - games
        properties:
          openings:
            type: array
            items:
              $ref: '#/components/schemas/Opening'
          entrants:
            type: array
            items:
              $ref: '#/components/schemas/TournamentEntrant'
          standings:
            type: array
            items:
              $ref: '#/components/schemas/TournamentStanding'
            description: Best first, from the games that have a result.
          cross_table:
            type: object
            description: 'By number: the points that each entrant has scored against each that it has met.'
            additionalProperties:
              type: object
              additionalProperties:
                type: number
                format: double
              propertyNames:
                type: string
            propertyNames:
              type: string
          games:
            type: array
            items:
              $ref: '#/components/schemas/TournamentGame'
            description: Those of `round`.
    TournamentEntrant:
      type: object
      required:
      - number
      - name
      - members
      - withdrawn
      properties:
        number:
          type: integer
          description: From 1, in order of entry.
          minimum: 0
        name:
          type: string
        members:
          type: array
          items:
            $ref: '#/components/schemas/TournamentMember'
        withdrawn:
          type: boolean
    TournamentFormat:
      type: string
      enum:
      - round_robin
      - swiss
    TournamentGame:
      type: object
      required:
      - number
      - round
      - first
      - second
      - opening
      - session
      - result
      - points
      - ending
      - reason
      properties:
        number:
          type: integer
          minimum: 0
        round:
          type: integer
          minimum: 0
        first:
          type: integer
          description: The entrant that has the first seat.
          minimum: 0
        second:
          type:
          - integer
          - 'null'
          description: Null in a bye.
          minimum: 0
        opening:
          type:
          - integer
          - 'null'
          description: An index into `openings`, from 0.
          minimum: 0
        session:
          type:
          - string
          - 'null'
          format: uuid
          description: Null until it starts, and if it never does.
        result:
          oneOf:
          - $ref: '#/components/schemas/Verdict'
          - type: 'null'
        points:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: The first's and the second's.
        ending:
          oneOf:
          - $ref: '#/components/schemas/Ending'
          - type: 'null'
        reason:
          oneOf:
          - $ref: '#/components/schemas/Reason'
            description: How its session ended.
          - type: 'null'
    TournamentGames:
      type: object
      required:
      - games
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/TournamentGame'
    TournamentMember:
      type: object
      description: A player, or a level of the AI. One who has been deleted has neither.
      required:
      - name
      properties:
        name:
          type: string
        player:
          oneOf:
          - $ref: '#/components/schemas/PlayerId'
          - type: 'null'
        level:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
    TournamentPage:
      type: object
      required:
      - tournaments
      - next_cursor
      properties:
        tournaments:
          type: array
          items:
            $ref: '#/components/schemas/TournamentSummary'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
    TournamentRecords:
      oneOf:
      - $ref: '#/components/schemas/Record'
      - type: array
        items:
          $ref: '#/components/schemas/Record'
      description: A list, unless there is exactly one.
    TournamentRequest:
      type: object
      required:
      - game
      - format
      - clock
      properties:
        game:
          type: string
        variant:
          type:
          - string
          - 'null'
        options:
          type:
          - object
          - 'null'
        format:
          $ref: '#/components/schemas/TournamentFormat'
        clock:
          $ref: '#/components/schemas/ClockSettings'
          description: Here `first_move_ms` is a minute by default, and `first_move_miss` is `lose`.
        name:
          type:
          - string
          - 'null'
          maxLength: 120
          minLength: 1
        entrants:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/EntrantRequest'
          description: In order of seeding. More can be added until the start.
        sign_up:
          type:
          - boolean
          - 'null'
          description: Whether players may enter themselves.
        games_per_pairing:
          type:
          - integer
          - 'null'
          format: int64
          description: They are played in a row, with the seats swapped each time.
          default: 2
          maximum: 1000
          minimum: 1
        rounds:
          type:
          - integer
          - 'null'
          format: int64
          description: Of a Swiss. By default, two more than the binary logarithm of the entrants.
          maximum: 50
          minimum: 1
        openings:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/OpeningRequest'
          description: Taken in turn, each for two games of every pairing.
        concurrency:
          type:
          - integer
          - 'null'
          format: int64
          description: The most games that run at once.
          default: 256
          maximum: 256
          minimum: 1
        starts_in_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: It starts by itself after this long, up to two weeks. When absent, it waits for its organiser.
        public:
          type:
          - boolean
          - 'null'
          description: Whether it and its games are listed.
      additionalProperties: false
      examples:
      - game: gomoku
        format: round_robin
        clock:
          initial_ms: 60000
          increment_ms: 1000
        entrants:
        - name: Team Ann
        - name: Team Bo
        - level: 3
    TournamentStanding:
      type: object
      required:
      - rank
      - entrant
      - name
      - points
      - wins
      - draws
      - losses
      - tie_breaks
      properties:
        rank:
          type: integer
          description: Shared by those whom no tie-break parts.
          minimum: 0
        entrant:
          type: integer
          minimum: 0
        name:
          type: string
        points:
          type: number
          format: double
          description: One for a win or each game of a bye, and a half for a draw.
        wins:
          type: integer
          format: int32
          minimum: 0
        draws:
          type: integer
          format: int32
          minimum: 0
        losses:
          type: integer
          format: int32
          minimum: 0
        tie_breaks:
          $ref: '#/components/schemas/TieBreaks'
    TournamentStatus:
      type: string
      enum:
      - open
      - running
      - finished
    TournamentSummary:
      allOf:
      - $ref: '#/components/schemas/Terms'
      - type: object
        required:
        - id
        - name
        - format
        - status
        - games_per_pairing
        - concurrency
        - sign_up
        - created_at
        - starts_at
        - round
        - rounds
        properties:
          id:
            type: string
            format: uuid
          name:
            type:
            - string
            - 'null'
          format:
            $ref: '#/components/schemas/TournamentFormat'
          status:
            $ref: '#/components/schemas/TournamentStatus'
          games_per_pairing:
            type: integer
            minimum: 0
          concurrency:
            type: integer
            minimum: 0
          sign_up:
            type: boolean
          created_at:
            $ref: '#/components/schemas/Timestamp'
          starts_at:
            oneOf:
            - $ref: '#/components/schemas/Timestamp'
              description: Null while it waits for its organiser.
            - type: 'null'
          round:
            type: integer
            description: The one under way, or the last. It is 0 before the start.
            minimum: 0
          rounds:
            type: integer
            description: How many there are to be. A Swiss ends sooner if it cannot be paired.
            minimum: 0
    Variant:
      type: object
      required:
      - id
      - names
      properties:
        id:
          type: string
        names:
          $ref: '#/components/schemas/Names'
    Verdict:
      type: string
      description: Who won. With `neither`, both have lost.
      enum:
      - first
      - second
      - draw
      - neither
    View:
      allOf:
      - $ref: '#/components/schemas/HouseRules'
      - $ref: '#/components/schemas/Presence'
      - $ref: '#/components/schemas/State'
      - type: object
        required:
        - id
        - game
        - variant
        - options
        - created_at
        - public
        - hints
        - status
        - seq
        - revision
        - you
        - seats
        - layouts_due
        - clock
        - offers
        - next_session
        properties:
          id:
            type: string
            format: uuid
          game:
            type: string
          variant:
            type: string
          options:
            type: object
          created_at:
            $ref: '#/components/schemas/Timestamp'
          public:
            type: boolean
          hints:
            type: boolean
          tags:
            type:
            - object
            - 'null'
            description: As they were given at creation.
            additionalProperties:
              type: string
            propertyNames:
              type: string
          metadata:
            type:
            - object
            - 'null'
          status:
            $ref: '#/components/schemas/Status'
          seq:
            type: integer
            format: int32
            description: The last event's number.
            minimum: 0
          revision:
            type: integer
            format: int32
            description: Rises by one with each move and each undo.
            minimum: 0
          you:
            oneOf:
            - $ref: '#/components/schemas/Seat'
            - type: 'null'
          seats:
            type: object
            additionalProperties:
              $ref: '#/components/schemas/SeatView'
            propertyNames:
              type: string
          exchanged:
            type:
            - boolean
            - 'null'
            description: 'Present under an opening rule with swaps: whether each player now has the seat that the other began in.'
          layouts_due:
            type: array
            items:
              $ref: '#/components/schemas/Seat'
            description: The seats that have yet to send a layout.
          clock:
            oneOf:
            - $ref: '#/components/schemas/ClockView'
            - type: 'null'
          offers:
            type: array
            items:
              $ref: '#/components/schemas/Offer'
          next_session:
            type:
            - string
            - 'null'
            format: uuid
            description: The rematch, once there is one.
      description: A session as one seat, or a spectator, may see it.
    Webhook:
      type: object
      required:
      - id
      - url
      - types
      - created_at
      - disabled
      - last_error
      properties:
        id:
          type: string
          format: uuid
        url:
          type: string
        types:
          type: array
          items:
            type: string
          description: Types of event, or groups such as `session`. Empty for all.
        created_at:
          $ref: '#/components/schemas/Timestamp'
        disabled:
          type: boolean
          description: Its receiver answered 410, and is sent nothing more.
        last_error:
          type:
          - string
          - 'null'
          description: Why the latest delivery failed, if it did.
    WebhookList:
      type: object
      required:
      - webhooks
      properties:
        webhooks:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
    WebhookRequest:
      type: object
      required:
      - url
      properties:
        url:
          type: string
          maxLength: 2000
        types:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Types of event, or groups such as `session`. All when absent.
      additionalProperties: false
      examples:
      - url: https://app.example/qiyuan
        types:
        - session.finished
        - challenge
  securitySchemes:
    api_key:
      type: apiKey
      in: header
      name: X-Api-Key
      description: An app's key. A server that was started with none needs none.
    token:
      type: http
      scheme: bearer
      description: To play a seat, its entry in `tokens` from creating the session, or the `token` from joining it. To end or delete a session or to run a tournament, its `owner_token`. As a player, the `token` from making it or signing in.
tags:
- name: games
  description: The catalogue, and what needs no session
- name: sessions
  description: Creating, finding and joining matches
- name: play
  description: Moves, offers, hints, events and the socket
- name: exports
  description: Record files and pictures
- name: study
  description: Reviews, puzzles and the opening explorer
- name: players
  description: Players, their tokens, games and ratings
- name: matchmaking
  description: Seeks and challenges
- name: tournaments
  description: Round robins and Swiss tournaments
- name: feed
  description: An app's events, and webhooks
- name: operations
  description: Health and metrics
