//! What each route says to a stranger, to another player, to a key with no rights, and to another app.

use itertools::Itertools;
use serde_json::{Value, json};

use super::World;
use crate::support::Server;
use crate::support::receiver::Receiver;

on_every_store!(no_route_serves_a_caller_that_it_is_not_for);

/// For what belongs to Ann of the app `shop`. The statuses are for: a stranger; Bo, another player of `shop`; its key
/// with only the `players` scope; the key of `rival`, with the `sessions` and `admin` scopes; and a player of `rival`.
///
/// A 2xx gives the caller only what is its own, or what any spectator may see. A 400 is a socket's refusal of plain HTTP.
const ROUTES: &str = "
    GET    /v1/games                        200 200 200 200 200
    GET    /v1/games/{game}                 200 200 200 200 200
    GET    /v1/games/{game}/layout          200 200 200 200 200
    POST   /v1/games/{game}/position        422 422 403 403 422
    POST   /v1/games/{game}/analysis        422 422 403 403 422
    POST   /v1/games/{game}/records         422 422 403 403 422
    POST   /v1/games/{game}/record          422 422 403 403 422
    GET    /v1/games/{game}/board.png       422 422 403 403 422
    POST   /v1/games/{game}/board.png       422 422 403 403 422
    GET    /v1/games/{game}/board.svg       422 422 403 403 422
    POST   /v1/games/{game}/board.svg       422 422 403 403 422
    GET    /v1/games/{game}/game.gif        422 422 403 403 422
    POST   /v1/games/{game}/game.gif        422 422 403 403 422
    POST   /v1/games/{game}/review          422 422 403 403 422
    POST   /v1/games/{game}/explorer        404 404 403 403 404
    GET    /v1/games/{game}/puzzle          404 404 404 404 404
    POST   /v1/games/{game}/puzzle/attempt  404 404 404 404 404
    GET    /v1/games/{game}/puzzles         404 404 404 404 404
    GET    /v1/games/{game}/puzzles/{id}    404 404 404 404 404
    GET    /v1/games/{game}/leaderboard     200 200 200 200 200
    POST   /v1/sessions                     401 403 403 404 403
    GET    /v1/sessions                     200 200 200 200 200
    GET    /v1/sessions?all=true            401 403 403 200 403
    GET    /v1/sessions/{id}                200 200 200 404 404
    DELETE /v1/sessions/{id}                401 403 401 404 404
    POST   /v1/sessions/{id}/join           409 409 409 404 404
    POST   /v1/sessions/{id}/tokens         401 403 403 404 403
    POST   /v1/sessions/{id}/unlist         401 403 401 404 404
    POST   /v1/sessions/{id}/moves          401 403 401 404 404
    POST   /v1/sessions/{id}/actions        401 403 401 404 404
    POST   /v1/sessions/{id}/analysis       401 403 401 404 404
    GET    /v1/sessions/{id}/events         200 200 200 404 404
    GET    /v1/sessions/{id}/record         200 200 200 404 404
    GET    /v1/sessions/{id}/review         409 409 409 404 404
    GET    /v1/sessions/{id}/game.gif       200 200 200 404 404
    GET    /v1/sessions/{id}/board.png      200 200 200 404 404
    GET    /v1/sessions/{id}/board.svg      200 200 200 404 404
    GET    /v1/sessions/{id}/board.txt      200 200 200 404 404
    GET    /v1/sessions/{id}/ws             400 400 400 404 404
    POST   /v1/players                      401 401 403 201 401
    POST   /v1/tokens                       401 401 401 401 401
    GET    /v1/players/{id}                 404 200 200 404 404
    PATCH  /v1/players/{id}                 401 403 403 404 403
    DELETE /v1/players/{id}                 401 403 403 404 403
    POST   /v1/players/{id}/login           401 403 403 404 403
    GET    /v1/players/{id}/tokens          401 403 403 404 403
    DELETE /v1/players/{id}/tokens          401 403 403 404 403
    DELETE /v1/players/{id}/tokens/{token}  401 403 403 404 403
    GET    /v1/players/{id}/sessions        404 200 200 404 404
    GET    /v1/players/{id}/export          401 403 403 404 403
    GET    /v1/players/{id}/ws              401 403 401 401 403
    POST   /v1/seeks                        401 201 401 401 404
    GET    /v1/seeks                        401 200 401 401 200
    GET    /v1/seeks/{id}                   401 404 401 401 404
    DELETE /v1/seeks/{id}                   401 404 401 401 404
    POST   /v1/challenges                   401 201 401 401 404
    GET    /v1/challenges                   401 200 401 401 200
    GET    /v1/challenges/{id}              401 404 401 401 404
    DELETE /v1/challenges/{id}              401 404 401 401 404
    POST   /v1/challenges/{id}/accept       401 404 401 401 404
    POST   /v1/challenges/{id}/decline      401 404 401 401 404
    POST   /v1/tournaments                  401 403 403 404 403
    GET    /v1/tournaments                  200 200 200 200 200
    GET    /v1/tournaments?all=true         401 403 403 200 403
    GET    /v1/tournaments/{id}             200 200 200 404 404
    DELETE /v1/tournaments/{id}             401 403 401 404 404
    POST   /v1/tournaments/{id}/start       401 403 401 404 404
    POST   /v1/tournaments/{id}/entrants    401 403 401 404 404
    DELETE /v1/tournaments/{id}/entrants/{number} 401 403 401 404 404
    GET    /v1/tournaments/{id}/games       200 200 200 404 404
    PATCH  /v1/tournaments/{id}/games/{number}    401 403 401 404 404
    GET    /v1/tournaments/{id}/cross-table.csv   200 200 200 404 404
    GET    /v1/tournaments/{id}/record      200 200 200 404 404
    GET    /v1/events                       401 403 403 200 403
    POST   /v1/webhooks                     401 403 403 201 403
    GET    /v1/webhooks                     401 403 403 200 403
    DELETE /v1/webhooks/{id}                401 403 403 404 403
";

fn routes() -> impl Iterator<Item = (&'static str, &'static str, String)> {
    ROUTES
        .trim()
        .lines()
        .map(|line| line.split_whitespace())
        .map(|mut words| (words.next().unwrap(), words.next().unwrap(), words.join(" ")))
}

fn no_route_serves_a_caller_that_it_is_not_for(world: World) {
    let ([ann, bo, cy], receiver) = (["Ann", "Bo", "Cy"].map(|name| world.player(name)), Receiver::taking_all());
    let outsider = world.signed_in(world.keyed("rival").post("/v1/players", json!({ "name": "Di" })));
    let event = json!({ "game": "gomoku", "format": "swiss", "clock": { "move_ms": 1000 }, "entrants": [{ "player": ann.id }] });
    let made = json!({
        "tournaments": ann.post("/v1/tournaments", event.clone()).ok()["id"],
        "sessions": ann.create(json!({ "game": "gomoku", "rated": true })).created["id"],
        "players": ann.id,
        "seeks": ann.post("/v1/seeks", json!({ "game": "gomoku" })).ok()["id"],
        "challenges": cy.post("/v1/challenges", json!({ "game": "gomoku", "to": ann.id })).ok()["id"],
        "webhooks": world.app().post("/v1/webhooks", json!({ "url": receiver.url })).ok()["id"],
        "token": ann.get("/v1/players/me/tokens").ok()["tokens"][0]["id"],
    });
    let id = |kind: &str| made[kind].as_str().unwrap_or_default();
    let body_for = |route: &str| match route.rsplit('/').next().unwrap() {
        "sessions" => json!({ "game": "gomoku", "seats": { "black": { "type": "human", "player": ann.id } } }),
        "tokens" if route == "/v1/tokens" => json!({ "username": "ann", "password": "a wrong guess" }),
        "tokens" => json!({ "seat": "black" }),
        "moves" => json!({ "move": "h8" }),
        "actions" => json!({ "type": "end", "result": { "winners": [] } }),
        "players" => json!({ "name": "Ann", "external_id": ann.id }),
        "login" => json!({ "username": "ann", "password": "taken over" }),
        "seeks" => json!({ "game": "junqi", "partner": ann.id }),
        "challenges" => json!({ "game": "gomoku", "to": cy.id }),
        "webhooks" => json!({ "url": receiver.url }),
        "tournaments" => event.clone(),
        "entrants" => json!({ "level": 1 }),
        "{number}" => json!({ "result": "draw" }),
        "{id}" => json!({ "name": "Renamed" }),
        _ => json!({}),
    };
    let anns_own = || {
        let tournament = format!("/v1/tournaments/{}", id("tournaments"));
        ["/v1/players/me/export", "/v1/players/me/tokens", "/v1/seeks", "/v1/challenges", &tournament]
            .map(|path| ann.get(path).ok())
    };
    let (callers, before) =
        ([world.stranger(), (*bo).clone(), world.keyed("door"), world.keyed("rival"), (*outsider).clone()], anns_own());
    for (method, route, expected) in routes() {
        let path = route
            .replace("puzzles/{id}", "puzzles/1")
            .replace("{id}", id(route.split('/').nth(2).unwrap()))
            .replace("{token}", id("token"))
            .replace("{number}", "1")
            .replace("{game}", "junqi");
        let replies =
            callers.each_ref().map(|caller| caller.send(method, &path, &[], body_for(route).to_string().as_bytes()));
        assert_eq!(replies.iter().map(|reply| reply.status).join(" "), expected, "{method} {route}: {replies:?}");
        let secrets = ["sessions", "seeks", "challenges", "tournaments", "webhooks", "token"]
            .map(id)
            .into_iter()
            .filter(|id| !path.contains(id));
        secrets
            .for_each(|secret| assert!(replies.iter().all(|reply| !reply.text.contains(secret)), "{method} {route}"));
    }
    assert_eq!(anns_own(), before);
    assert_eq!(world.app().get("/v1/webhooks").ok()["webhooks"][0]["id"], Value::from(id("webhooks")));
    assert_eq!(ann.with("x-api-key", "rival").get("/v1/players/me").verdict(), "401 token_of_another_app");
    for (method, path) in [("DELETE", ann.path("")), ("PATCH", ann.path("")), ("GET", "/v1/sessions?all=true".into())] {
        assert_eq!(
            world.app().send(method, &path, &[], b"{}").verdict(),
            "403 scope_needed",
            "the `sessions` scope is not `admin`"
        );
    }
    assert_eq!(ann.patch("/v1/players/me", json!({ "banned": false })).verdict(), "403 scope_needed");
}

#[test]
fn the_table_has_every_route() {
    let (description, mut path, mut described) = (Server::start(&[]).get("/openapi.yaml").text, "", Vec::new());
    for line in description.lines().take_while(|line| *line != "components:") {
        match line.strip_prefix("  ").and_then(|line| line.strip_suffix(':')) {
            Some(name) if name.starts_with('/') => path = name,
            Some(name @ ("  get" | "  post" | "  patch" | "  put" | "  delete")) if path.starts_with("/v1/") => {
                described.push(format!("{} {path}", name.trim().to_uppercase()));
            }
            _ => {}
        }
    }
    let tried =
        routes().filter(|(_, route, _)| !route.contains('?')).map(|(method, route, _)| format!("{method} {route}"));
    assert_eq!(tried.sorted().collect_vec(), described.into_iter().sorted().collect_vec());
}
