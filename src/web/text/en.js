export const english = {
  brand: "Qiyuan 棋院",
  otherLanguage: "中文",
  newGame: "New game",
  yes: "Yes",
  no: "No",
  cancel: "Cancel",
  proceed: "Continue",
  apiKeyNeeded: "This server needs an API key",
  unreachable: "The server cannot be reached.",
  unreadable: "That did not work. Check the link or the file.",

  // Starting
  chooseGame: "Choose a game",
  opponent: "Opponent",
  modes: {
    ai: "Play the AI",
    friend: "Play a friend",
    watch: "Watch the AI",
  },
  variant: "Variant",
  side: "Your side",
  level: "Level",
  clock: "Clock",
  noClock: "None",
  friend: "Friend",
  yourName: "Your name",
  listInLobby: "List in the lobby",
  start: "Start",
  lobby: "Lobby",
  emptyLobby: "No public games just now.",
  yourGames: "Your games",
  join: "Join",
  watch: "Watch",
  resume: "Open",
  paste: "Paste a position or a record",
  openPosition: "Open position",
  openPastedRecord: "Open record",
  openFile: "Open a file…",
  isALayout: "This is a layout. Start a game and load it while you set up.",
  /** @type {(level: number, highest: number) => string} */
  levelName: (level, highest) => `${level}${level === 0 ? " (beginner)" : level === highest ? " (strongest)" : ""}`,
  /** @type {(minutes: number, seconds: number) => string} */
  gameClock: (minutes, seconds) => `${minutes} min + ${seconds} s`,
  /** @type {(seconds: number) => string} */
  moveClock: (seconds) => `${seconds} s a move`,
  /** @type {(game: string) => string} */
  studyGame: (game) => `Study ${game}`,
  /** @type {(count: number) => string} */
  moveCount: (count) => `${count} moves`,

  // Seats and set-up
  you: "you",
  guest: "Guest",
  openSeat: "Open seat",
  notConnected: "offline",
  leave: "Leave the table",
  sendLink: "Send this link to a friend",
  copyLink: "Copy link",
  copied: "Link copied.",
  waitingForPlayers: "Waiting for players",
  arrange: "Arrange your army",
  howToArrange: "Pick two pieces to swap them.",
  ready: "Ready",
  shuffle: "Shuffle",
  loadLayout: "Load .jql…",
  notALayout: "That file is not a layout.",
  /** @type {(level?: number) => string} */
  aiName: (level) => (level === undefined ? "AI" : `AI level ${level}`),
  /** @type {(seat: string) => string} */
  joinAs: (seat) => `Join as ${seat}`,
  /** @type {(seats: string[]) => string} */
  waitingForLayouts: (seats) => `Waiting for ${seats.join(", ")} to set up`,
  /** @type {(time: string) => string} */
  layoutDeadline: (time) => `In ${time}, any army that is not ready is set up at random.`,

  // Playing
  boardKeys: "Board. Arrow keys move, Enter picks, Escape cancels.",
  hiddenPiece: "hidden piece",
  yourTurn: "Your move",
  check: "Check!",
  thinking: "Thinking…",
  reconnecting: "Reconnecting…",
  pass: "Pass",
  undo: "Undo",
  offerDraw: "Offer draw",
  resign: "Resign",
  reallyResign: "Resign this game?",
  abort: "Abort",
  aborted: "Game aborted",
  claim: "Claim the game",
  rematch: "Rematch",
  toRematch: "Go to the rematch",
  accept: "Accept",
  decline: "Decline",
  awaitingAnswer: "Waiting for an answer…",
  catchUp: "Skip to the present",
  zoom: "Zoom",
  turnBoard: "Turn board",
  typeMove: "Type a move",
  steps: {
    confirm: "Tap again to place the stone",
    remove: "Mill! Remove a marked man",
  },
  /** @type {Record<"draw" | "undo" | "rematch", (seat: string) => string>} */
  offers: {
    draw: (seat) => `${seat} offers a draw.`,
    undo: (seat) => `${seat} asks to take back a move.`,
    rematch: (seat) => `${seat} wants a rematch.`,
  },
  /** @type {(seat: string) => string} */
  toMove: (seat) => `${seat} to move`,
  /** @type {(time: string) => string} */
  yourFirstMoveDeadline: (time) => `Make your first move within ${time}.`,
  /** @type {(seat: string, time: string) => string} */
  firstMoveDeadline: (seat, time) => `${seat} has ${time} for a first move.`,
  /** @type {(seat: string, time: string) => string} */
  mayClaimIn: (seat, time) => `${seat} has left. You can claim the game in ${time}.`,
  /** @type {(seat: string) => string} */
  hasLeft: (seat) => `${seat} has left.`,
  /** @type {(count: number) => string} */
  stonesLeft: (count) => (count === 1 ? "1 stone to place" : `${count} stones to place`),
  /** @type {(count: number) => string} */
  inHand: (count) => `${count} in hand`,
  /** @type {(seat: string) => string} */
  declined: (seat) => `${seat} declined.`,
  /** @type {(seat: string) => string} */
  tookBack: (seat) => `${seat} took back a move.`,
  /** @type {(seat: string, reason: string) => string} */
  isOut: (seat, reason) => `${seat} is out: ${reason}.`,
  /** @type {(attacker: string, defender: string) => string} */
  battle: (attacker, defender) => `${attacker} attacked ${defender} and `,
  /** @type {(reason: string) => string} */
  drawn: (reason) => `Draw · ${reason}`,
  /** @type {(reason: string) => string} */
  youWon: (reason) => `You win · ${reason}`,
  /** @type {(seats: string[], reason: string) => string} */
  won: (seats, reason) => `${seats.join(" and ")} ${seats.length > 1 ? "win" : "wins"} · ${reason}`,

  // Studying
  study: "Study this game",
  playFromHere: "Play the AI from here",
  moves: "Moves",
  notation: "Notation",
  first: "First position",
  previous: "Previous move",
  next: "Next move",
  last: "Latest move",
  hint: "Hint",
  evaluation: "Evaluation",
  heatMap: "Heat map",
  inspectHidden: "On your turn, pick a hidden piece to see what it may be.",
  position: "Position",
  saveRecord: "Save record",
  recordFormat: "Record format",
  /** @type {(ply: number, plies: number) => string} */
  reviewing: (ply, plies) => `Move ${ply} of ${plies}`,
  /** @type {(move: string) => string} */
  tryMove: (move) => `Try ${move}`,
  /** @type {(seat: string, plies: number) => string} */
  winsIn: (seat, plies) => `${seat} wins in ${plies} ${plies === 1 ? "ply" : "plies"}`,
  /** @type {(point: string) => string} */
  mayBe: (point) => `The piece at ${point} may be:`,

  // The server's ids
  seats: {
    red: "Red",
    black: "Black",
    white: "White",
    south: "South",
    east: "East",
    north: "North",
    west: "West",
  },
  notations: {
    iccs: "ICCS",
    wxf: "WXF",
    chinese: "Chinese",
  },
  deeds: {
    pass: "pass",
    resign: "resigns",
    timeout: "ran out of time",
  },
  outcomes: {
    win: "won",
    loss: "lost",
    both: "both fell",
  },
  shortOutcomes: {
    win: "won",
    loss: "lost",
    both: "both",
  },
  reasons: {
    resignation: "resignation",
    resigned: "resigned",
    timeout: "out of time",
    agreement: "by agreement",
    abandonment: "the opponent left",
    adjudication: "by the host's decision",
    recorded: "as recorded",
    repetition: "repetition",
    checkmate: "checkmate",
    stalemate: "stalemate",
    perpetual_check: "perpetual check",
    perpetual_chase: "perpetual chase",
    mutual_check: "perpetual check by both",
    mutual_chase: "perpetual chase by both",
    no_capture_limit: "too long without a capture",
    insufficient_material: "too few pieces to win",
    five: "five in a row",
    six: "six in a row",
    full_board: "the board is full",
    overline: "overline",
    double_four: "double four",
    double_three: "double three",
    two_pieces: "two men left",
    blocked: "no move left",
    no_mill_limit: "too long without a mill",
    elimination: "every opponent is out",
    no_battle_limit: "too long without a battle",
    flag_captured: "flag captured",
    no_moves: "no move left",
    passes: "too many passes",
  },
};
