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
  /v1/games/{game}/records:
    post:
      tags:
      - games
      summary: Read a record file
      description: The format and the encoding are told from the bytes. A broken game is an entry with `error`; the reply is 422 only if nothing reads.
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
  /v1/sessions:
    get:
      tags:
      - sessions
      summary: List public sessions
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
    post:
      tags:
      - sessions
      summary: Create a session
      operationId: create_session
      parameters:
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
      description: Needs the owner's token. Its sockets close with 4404.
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
      description: A request whose bearer token already holds a seat here is refused.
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
      responses:
        '200':
          description: The record file, in UTF-8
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
  /v1/sessions/{id}/ws:
    get:
      tags:
      - play
      summary: Open the socket
      description: |-
        The server sends a `SocketState` first, then each `Event` as it happens, and a `SocketAnswer` for each
        `SocketCommand` that you send. Close codes: 1001 shutdown, 1002 bad frame, 1007 bad UTF-8, 1009 message too large,
        1011 missed pings, 1013 too slow (resume with `after`), 4403 seat given up, 4404 deleted or expired.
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
        description: A seat's token, for clients that cannot set headers.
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
          description: 1 (a beginner wins) to 8 (full strength).
          maximum: 8
          minimum: 1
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
    ClockSettings:
      type: object
      description: Either `initial_ms` with an optional `increment_ms`, or `move_ms`.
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
      type: object
      description: A clock's settings, and its readings at the time `at`.
      required:
      - remaining_ms
      - running
      - at
      properties:
        initial_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: With `increment_ms`, unless the clock has `move_ms`.
          minimum: 0
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        move_ms:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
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
          additionalProperties:
            type: integer
            format: int64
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
        deadline:
          oneOf:
          - $ref: '#/components/schemas/Timestamp'
            description: When the layouts still due are dealt at random, or the first move of the seat to move is missed.
          - type: 'null'
    CommandType:
      oneOf:
      - $ref: '#/components/schemas/SocketVerb'
      - $ref: '#/components/schemas/ActionType'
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
    DealtLayout:
      type: object
      required:
      - layout
      properties:
        layout:
          type: string
      examples:
      - layout: 71528/3.B.4/92.63/B.5.1/6M741/MFM23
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
    Events:
      type: object
      required:
      - events
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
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
      properties:
        setup:
          $ref: '#/components/schemas/Setup'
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
    RecordEntry:
      oneOf:
      - $ref: '#/components/schemas/Record'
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
        level:
          type:
          - integer
          - 'null'
          format: int64
          maximum: 8
          minimum: 1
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
      additionalProperties: {}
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
        clock:
          oneOf:
          - $ref: '#/components/schemas/TimeControl'
          - type: 'null'
        result:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
    TimeControl:
      oneOf:
      - type: object
        required:
        - initial_ms
        - increment_ms
        properties:
          initial_ms:
            type: integer
            format: int64
            minimum: 0
          increment_ms:
            type: integer
            format: int64
            minimum: 0
      - type: object
        required:
        - move_ms
        properties:
          move_ms:
            type: integer
            format: int64
            minimum: 0
      description: Time for the game plus an increment for each turn, or time for each turn.
    Timestamp:
      type: string
      format: date-time
      description: A time in RFC 3339, to the millisecond.
    Token:
      type: string
      description: Has no `Debug`, so that it cannot reach a log.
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
    View:
      allOf:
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
  securitySchemes:
    api_key:
      type: apiKey
      in: header
      name: X-Api-Key
    token:
      type: http
      scheme: bearer
tags:
- name: games
  description: The catalogue, and what needs no session
- name: sessions
  description: Creating, finding and joining matches
- name: play
  description: Moves, offers, hints, events and the socket
- name: exports
  description: Record files and pictures
- name: operations
  description: Health and metrics
