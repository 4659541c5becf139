export const english = {
  brand: "Qiyuan 棋院",
  otherLanguage: "中文",
  yes: "Yes",
  no: "No",
  cancel: "Cancel",
  proceed: "Continue",
  apiKeyNeeded: "This server needs an API key",
  unreadable: "That did not work. Check the link or the file.",
  home: "Home",
  play: "Play",
  menu: "Menu",
  sound: "Sound",
  notifyMe: "Notify me of my turn",
  apiKey: "API key",
  loading: "Loading…",
  noSuchPage: "There is no page at this address.",
  previousPage: "Back",
  nextPage: "More",
  dismiss: "Dismiss",
  remove: "Delete",
  save: "Save",
  saved: "Saved.",
  any: "Any",
  comma: ", ",
  /** @type {(name: string, value: string) => string} */
  setting: (name, value) => `${name}: ${value}`,
  /** @type {(count: number) => string} */
  days: (count) => `${count} ${count === 1 ? "day" : "days"}`,
  /** @type {(count: number) => string} */
  minutes: (count) => `${count} min`,
  /** @type {(count: number) => string} */
  seconds: (count) => `${count} s`,
  /** @type {(count: number) => string} */
  gameCount: (count) => `${count} ${count === 1 ? "game" : "games"}`,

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
  noClock: "No clock",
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
  openFile: "Open a file…",
  isALayout: "This is a layout. Start a game and load it while you set up.",
  /** @type {(level: number, highest: number) => string} */
  levelName: (level, highest) => `${level}${level === 0 ? " (beginner)" : level === highest ? " (strongest)" : ""}`,
  /** @type {(count: number) => string} */
  moveCount: (count) => `${count} moves`,
  game: "Game",
  rated: "Rated",
  findOpponent: "Find an opponent",
  withdraw: "Withdraw",
  theirTurn: "In play",
  dailyPuzzle: "Puzzle of the day",
  timeOdds: "Time odds",
  ownClock: "Your own clock",
  customClock: "Custom…",
  overtime: "And",
  overtimes: {
    increment_ms: "An increment",
    move_ms: "A limit for each move",
    byoyomi_ms: "Byo-yomi",
  },
  clockParts: {
    minutes: "Minutes for the game",
    seconds: "Seconds",
    periods: "Periods",
  },
  lobbies: {
    waiting: "Open seats",
    playing: "In play",
  },
  verdicts: {
    won: "Won",
    lost: "Lost",
    draw: "Draw",
  },
  /** @type {(time: string) => string} */
  aMove: (time) => `${time} a move`,
  /** @type {(count: number, time: string) => string} */
  byoyomi: (count, time) => `${count} × ${time} byo-yomi`,
  /** @type {(time: string) => string} */
  seeking: (time) => `Looking for an opponent… In ${time}, the AI will step in.`,
  /** @type {(count: number) => string} */
  showAll: (count) => `Show all ${count}`,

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
  howToArrange: "Pick two pieces, or drag one to another, to swap them.",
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
  layoutDeadline: (time) => `In ${time}, each army goes in as it stands.`,
  yourLayouts: "Your layouts",
  saveLayout: "Save layout",
  layoutName: "Name",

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
  sending: "Sending your move…",
  movedOn: "The game had moved on, so that was not played.",
  reallyOfferDraw: "Offer a draw?",
  lastPass: "One more pass puts you out of the game.",
  secondPass: "A second pass draws the game.",
  toTournament: "Back to the tournament",
  noGuess: "No guess",
  declare: "Declare a number",
  howManyOffers: "How many fifth moves are to be offered?",
  offerTen: "Offer ten",
  choices: {
    swap: "Swap colours",
    keep: "Keep my colour",
    "place-two": "Place two more",
  },
  placeStone: {
    black: "place a black stone",
    white: "place a white stone",
  },
  openingSteps: {
    place_or_place_two: "play White, or choose",
    choose_colour: "choose a colour",
    declare: "declare the offers",
    place_or_offer: "play a fifth stone, or offer",
    pick: "pick one of the offers",
  },
  /** @type {(count: number) => string} */
  offersLeft: (count) => `offer ${count} more`,
  /** @type {(count: number) => string} */
  passLeft: (count) => `Pass (${count})`,
  /** @type {(seat: string) => string} */
  youAreNow: (seat) => `The colours are swapped: you are ${seat}.`,

  // Studying
  study: "Study",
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
  position: "Position",
  saveRecord: "Save record",
  recordFormat: "Record format",
  /** @type {(ply: number, plies: number) => string} */
  reviewing: (ply, plies) => `Move ${ply} of ${plies}`,
  /** @type {(move: string) => string} */
  tryMove: (move) => `Try ${move}`,
  /** @type {(seat: string, plies: number) => string} */
  winsIn: (seat, plies) => `${seat} wins in ${plies} ${plies === 1 ? "ply" : "plies"}`,
  /** @type {(seat: string) => string} */
  perfectWin: (seat) => `${seat} wins with perfect play`,
  perfectDraw: "A draw with perfect play",
  /** @type {(point: string) => string} */
  mayBe: (point) => `The piece at ${point} may be:`,
  sharePicture: "Share picture",
  emptyForStart: "Leave it empty for the usual start",
  explorer: "Opening explorer",
  unexplored: "No games from this position.",
  comment: "Comment",
  mark: "Mark",
  noMark: "No mark",
  promote: "Make main line",
  deleteFromHere: "Delete from here",
  takeBackEdit: "Restore",
  setUpPosition: "Set up a position",
  editPosition: "Edit the position",
  clearBoard: "Clear",
  reset: "Reset",
  sideToMove: "To move",
  howToPlace: "Pick a point to put it there, and again to take it off.",
  howToMove: "Move a piece, pick it twice to take it off, or choose one to add.",
  /** @type {(seat: string) => string} */
  menInHand: (seat) => `${seat} in hand`,
  /** @type {(result: string) => string} */
  ourRuling: (result) => `By our rules: ${result}. The record goes on.`,

  // Reviews and puzzles
  review: "Review",
  notFinished: "A game is reviewed once it is over.",
  accuracy: "Accuracy",
  nextMistake: "Next mistake",
  tryAgain: "Try again",
  backToReview: "Back to the review",
  labels: {
    inaccuracy: "Inaccuracy",
    mistake: "Mistake",
    blunder: "Blunder",
    missed_win: "Missed win",
  },
  /** @type {(seat: string) => string} */
  winningChances: (seat) => `${seat}'s chances`,
  /** @type {(ply: number) => string} */
  turningPoint: (ply) => `Turning point: move ${ply}`,
  /** @type {(label: string, move: string) => string} */
  betterWas: (label, move) => `${label}. Better was ${move}.`,
  puzzles: "Puzzles",
  theme: "Theme",
  difficulty: "Difficulty",
  nextPuzzle: "Next puzzle",
  showAnswer: "Show the answer",
  theAnswer: "This was the move",
  difficulties: {
    easy: "Easy",
    medium: "Medium",
    hard: "Hard",
  },
  attempts: {
    continue: "Right! Keep going",
    solved: "Solved!",
    wrong: "That is not it",
  },
  /** @type {(seat: string) => string} */
  findTheWin: (seat) => `${seat} to move and win`,
  /** @type {(seat: string) => string} */
  findBetter: (seat) => `Find a better move for ${seat}`,
  /** @type {(rating: string) => string} */
  yourPuzzleRating: (rating) => `Your rating: ${rating}`,

  // People
  account: "Account",
  profile: "Profile",
  signIn: "Sign in",
  signUp: "Sign up",
  signOut: "Sign out",
  username: "User name",
  password: "Password",
  newPassword: "New password",
  changePassword: "Change password",
  whySignUp: "Keep your games and ratings, and find them on any device.",
  signedUp: "You are signed up.",
  guestIsKept: "Your games as a guest stay in this browser, and come back when you sign out.",
  leaders: "Leaders",
  nobodyRated: "Nobody has played a rated game yet.",
  provisional: "A rating with ? is still uncertain.",
  ratings: "Ratings",
  ratedGames: "Rated games",
  noRatedGames: "No rated games yet.",
  pastGames: "Past games",
  noGames: "No games yet.",
  challenge: "Challenge",
  challenged: "You are challenged",
  challengeDeclined: "Your challenge was declined.",
  gameStarted: "A game of yours has started.",
  /** @type {(number: number) => string} */
  guestName: (number) => `Guest ${number}`,
  /** @type {(name: string) => string} */
  signedInAs: (name) => `Signed in as ${name}`,
  /** @type {(name: string) => string} */
  challengesYou: (name) => `${name} challenges you`,
  /** @type {(name: string) => string} */
  youChallenged: (name) => `Waiting for ${name} to answer`,
  /** @type {(rating: number, change: string) => string} */
  newRating: (rating, change) => `Your rating is now ${rating} (${change}).`,
  /** @type {(count: number, low: number, high: number) => string} */
  ratingHistory: (count, low, high) => `From ${low} to ${high}, over the ${count} rated games listed`,

  // Tournaments
  tournaments: "Tournaments",
  noTournaments: "No public tournaments just now.",
  yourTournaments: "Made by you",
  newTournament: "New tournament",
  tournamentName: "Name",
  format: "Format",
  rounds: "Rounds",
  automatic: "Automatic",
  gamesPerPairing: "Games a pairing",
  listPublicly: "List publicly",
  create: "Create",
  standings: "Standings",
  noEntrants: "Nobody has entered yet.",
  entrant: "Entrant",
  points: "Points",
  winsDrawsLosses: "W/D/L",
  tieBreak: "Tie-break",
  round: "Round",
  inPlay: "in play",
  toCome: "to come",
  toYourGame: "Go to your game",
  crossTable: "Save cross-table",
  organiser: "Organiser",
  addAi: "Add the AI",
  reallyWithdraw: "Withdraw from this tournament?",
  reallyDeleteTournament: "Delete this tournament and its standings?",
  formats: {
    round_robin: "Round robin",
    swiss: "Swiss",
  },
  tournamentStatuses: {
    open: "Open for entries",
    running: "Under way",
    finished: "Finished",
  },
  endings: {
    no_show: "no-show",
    withdrawal: "withdrawal",
    overruled: "by the organiser's ruling",
    bye: "bye",
  },
  /** @type {(round: number, rounds: number) => string} */
  roundOf: (round, rounds) => `Round ${round} of ${rounds}`,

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
    swap: "swap",
    keep: "keep",
    "place-two": "two more",
    declare: "declares",
    offer: "offers",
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
    double_pass: "both passed",
    passes: "too many passes",
  },
};
