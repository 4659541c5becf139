//! URLs, variables and certificates. Wherever we mean to do as libpq does, `psql` is given the same. Run by `.ci/postgres`.

use crate::support::postgres::Instance;
use crate::support::{Server, humans, qiyuan};

fn instance_with_tables() -> Instance {
    let instance = Instance::primary();
    drop(Server::start(&["--database", &instance.url()]));
    instance
}

/// `case` is a URL after `postgres://`, and then any variables. Returns our refusal, if there is one.
fn connect(instance: &Instance, case: &str) -> (Option<String>, bool) {
    let case = case.replace("{port}", &instance.port.to_string());
    let case = format!("postgres://{}", case.replace("{folder}", instance.folder().to_str().unwrap()));
    let (url, variables) = case.split_once(' ').unwrap_or((&case, ""));
    let mut command = qiyuan();
    command.current_dir(instance.folder()).args(["check", "--database", url]);
    let output = command.envs(variables.split(' ').filter_map(|pair| pair.split_once('='))).output().unwrap();
    let psql = instance.try_run(&format!("{variables} psql -w -c 'SELECT 1' '{url}'"));
    ((!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap()), psql.status.success())
}

#[track_caller]
fn assert_as_libpq(instance: &Instance, case: &str, connects: bool) {
    let (refusal, psql_connects) = connect(instance, case);
    assert_eq!((refusal.is_none(), psql_connects), (connects, connects), "{case}: {refusal:?}");
}

const CERTIFICATES: &str = r#"
    key() { name=$1 subject=$2; shift 2; openssl req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=$subject -keyout $name.key "$@"; }
    root() { key $1 $2 -x509 -days 2 -out $1.crt; }
    sign() { key $1 $2 -out request; echo "$5" > extensions; openssl x509 -req -in request -CA $3.crt -CAkey $3.key -days $4 ${5:+-extfile extensions} -out $1.crt; }
    root ca authority; root impostor authority; root own localhost
    sign named elsewhere ca 2 subjectAltName=DNS:localhost
    sign misnamed localhost ca 2 subjectAltName=DNS:elsewhere
    sign common localhost ca 2 basicConstraints=CA:FALSE
    sign plain localhost ca 2
    sign stranger elsewhere ca 2
    sign forged localhost impostor 2
    sign expired localhost ca -1
    sign client postgres ca 2
    chmod 600 *.key"#;

fn serve_with(instance: &Instance, certificate: &str, settings: &str) {
    let files = format!("-c ssl_cert_file=../{certificate}.crt -c ssl_key_file=../{certificate}.key");
    instance.control(&format!("restart -o '-c ssl=on -c ssl_ca_file=../ca.crt {files} {settings}'"));
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn each_sslmode_takes_the_certificates_that_libpq_takes() {
    let instance = instance_with_tables();
    instance.run(CERTIFICATES);
    // `plain`, `stranger`, `forged` and `expired` are of X.509 version 1 under OpenSSL 3.0.
    for (certificate, root, settings, is_signed, is_named) in [
        ("named", "ca", "", true, true),
        ("named", "impostor", "", false, false),
        ("misnamed", "ca", "", true, false),
        ("common", "ca", "", true, true),
        ("plain", "ca", "", true, true),
        ("plain", "ca", "-c ssl_max_protocol_version=TLSv1.2", true, true),
        ("stranger", "ca", "", true, false),
        ("forged", "ca", "", false, false),
        ("expired", "ca", "", false, false),
        ("own", "own", "", true, true),
        ("own", "ca", "", false, false),
    ] {
        serve_with(&instance, certificate, settings);
        for (rest, connects) in [
            (String::new(), true),
            ("?sslmode=require".into(), true),
            (format!("?sslmode=disable&sslrootcert={root}.crt"), true),
            (format!("?sslmode=require&sslrootcert={root}.crt"), is_signed),
            (format!("?sslmode=verify-ca&sslrootcert={root}.crt"), is_signed),
            (format!("?sslrootcert={root}.crt&sslmode=verify-full"), is_named),
            (format!(" PGSSLMODE=verify-full PGSSLROOTCERT={root}.crt"), is_named),
            (" PGSSLMODE=verify-full".into(), false),
        ] {
            println!("{certificate} {settings}");
            assert_as_libpq(&instance, &format!("postgres@localhost:{{port}}/postgres{rest}"), connects);
        }
    }
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn a_server_that_demands_tls_a_certificate_or_neither_gets_it() {
    let instance = instance_with_tables();
    instance.run(CERTIFICATES);
    for (rule, cases) in [
        ("hostssl all all all trust", [("sslmode=allow", true), ("sslmode=disable", false)]),
        ("hostnossl all all all trust", [("sslmode=prefer", true), ("sslmode=require", false)]),
        ("hostssl all all all cert", [("sslcert=client.crt&sslkey=client.key", true), ("sslmode=require", false)]),
    ] {
        instance.run(&format!("echo {rule} > data/pg_hba.conf"));
        serve_with(&instance, "named", "");
        for (parameters, connects) in cases {
            assert_as_libpq(&instance, &format!("postgres@localhost:{{port}}/postgres?{parameters}"), connects);
        }
    }
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn libpqs_parameters_and_variables_are_honoured_or_refused_by_name() {
    let instance = instance_with_tables();
    let with = |rest: &str| format!("postgres@127.0.0.1:{{port}}/postgres{rest}");
    for case in [
        with("?sslmode=allow&gssencmode=disable&client_encoding=UTF8&target_session_attrs=primary"),
        with("?keepalives=1&keepalives_idle=30&keepalives_interval=5&keepalives_count=3&tcp_user_timeout=9000"),
        with("?fallback_application_name=x&sslcompression=0&sslsni=0&ssl_min_protocol_version=TLSv1.2"),
        with("?sslmode=disable PGSSLMODE=require PGHOST=nowhere.invalid PGDATABASE=none"),
        " PGHOST=127.0.0.1 PGPORT={port} PGUSER=postgres PGDATABASE=postgres".into(),
        "postgres@localhost/postgres PGPORT={port}".into(),
        "postgres@/postgres?hostaddr=127.0.0.1&port={port}".into(),
        "postgres@/postgres?host={folder}&port={port}&sslmode=require".into(),
    ] {
        assert_as_libpq(&instance, &case, true);
    }
    for (rest, named) in [
        ("?sslcrl=revoked.crl", "sslcrl"),
        (" PGSERVICE=games", "service"),
        (" PGGSSENCMODE=require", "gssencmode"),
        ("?target_session_attrs=standby", "target_session_attrs"),
        ("?sslmode=verify", "sslmode"),
        (" PGSSLMODE=require", "does not support TLS"),
    ] {
        assert!(connect(&instance, &with(rest)).0.unwrap().contains(named), "{rest}");
    }
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn a_role_with_only_data_rights_serves_a_current_schema() {
    let instance = instance_with_tables();
    instance.query(
        "REVOKE CREATE ON SCHEMA public FROM public; CREATE ROLE player LOGIN;
         GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO player",
    );
    let node = Server::start(&["--database", &instance.url().replace("postgres@", "player@")]);
    let session = node.create(humans("gomoku", "black white"));
    session.play("black", "h8").ok();
    assert_eq!(session.delete("owner").status, 204);
}
