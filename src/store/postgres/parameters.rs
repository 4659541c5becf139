//! Connection parameters as libpq takes them: from the URL, and then from the `PG…` variables.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use tokio_postgres::Config;

/// Those that we cannot honour are read too, and then refused, since each would make a connection stricter or send it elsewhere.
const VARIABLES: &[(&str, &str)] = &[
    ("PGAPPNAME", "application_name"),
    ("PGCHANNELBINDING", "channel_binding"),
    ("PGCONNECT_TIMEOUT", "connect_timeout"),
    ("PGDATABASE", "dbname"),
    ("PGGSSENCMODE", "gssencmode"),
    ("PGHOST", "host"),
    ("PGHOSTADDR", "hostaddr"),
    ("PGLOADBALANCEHOSTS", "load_balance_hosts"),
    ("PGOPTIONS", "options"),
    ("PGPASSWORD", "password"),
    ("PGPORT", "port"),
    ("PGREQUIREAUTH", "require_auth"),
    ("PGREQUIREPEER", "requirepeer"),
    ("PGREQUIRESSL", "requiressl"),
    ("PGSERVICE", "service"),
    ("PGSSLCERT", "sslcert"),
    ("PGSSLCRL", "sslcrl"),
    ("PGSSLCRLDIR", "sslcrldir"),
    ("PGSSLKEY", "sslkey"),
    ("PGSSLMAXPROTOCOLVERSION", "ssl_max_protocol_version"),
    ("PGSSLMINPROTOCOLVERSION", "ssl_min_protocol_version"),
    ("PGSSLMODE", "sslmode"),
    ("PGSSLNEGOTIATION", "sslnegotiation"),
    ("PGSSLROOTCERT", "sslrootcert"),
    ("PGSSLSNI", "sslsni"),
    ("PGTARGETSESSIONATTRS", "target_session_attrs"),
    ("PGUSER", "user"),
];
/// We always speak UTF-8, and never compress or use Kerberos.
const WITHOUT_EFFECT: &[&str] = &["client_encoding", "sslcompression", "krbsrvname", "gsslib", "gssdelegation"];
const DEFAULTS: &[(&str, &str)] = &[("tcp_user_timeout", "10000"), ("keepalives_idle", "10")];

/// Each part of the connection takes out the parameters that it understands, and the driver gets the rest.
#[derive(Debug, PartialEq)]
pub struct Parameters(BTreeMap<String, String>);

impl Parameters {
    pub fn read(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let mut given = parse_url(url).context("the URL is not valid")?;
        given.retain(|_, value| !value.is_empty());
        for (name, key) in VARIABLES {
            if let Some(value) = variable(name).filter(|value| !value.is_empty()) {
                given.entry((*key).into()).or_insert(value);
            }
        }
        Ok(Self(given))
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        self.0.remove(key)
    }

    pub fn take_parsed<T: FromStr>(&mut self, key: &str) -> Result<Option<T>> {
        let parse = |value: String| value.parse().ok().with_context(|| format!("{key}={value} is not supported"));
        self.take(key).map(parse).transpose()
    }

    pub fn into_config(mut self) -> Result<Config> {
        if let Some(mode) = self.take("gssencmode").filter(|mode| !["disable", "prefer"].contains(&mode.as_str())) {
            bail!("gssencmode={mode} is not supported");
        }
        let name = self.take("fallback_application_name").unwrap_or("qiyuan".into());
        let Self(mut given) = self;
        given.retain(|key, _| !WITHOUT_EFFECT.contains(&key.as_str()));
        if let Some(count) = given.remove("keepalives_count").filter(|count| count != "0") {
            given.insert("keepalives_retries".into(), count);
        }
        for (key, value) in DEFAULTS.iter().chain(&[("application_name", name.as_str())]) {
            given.entry((*key).into()).or_insert((*value).into());
        }
        let quote = |value: &str| value.replace('\\', r"\\").replace('\'', r"\'");
        let text = given.iter().map(|(key, value)| format!("{key}='{}'", quote(value))).join(" ");
        text.parse().context("a parameter of the URL or a PG… variable is not supported")
    }
}

/// `postgres://[user[:password]@][host[:port][,…]][/dbname][?key=value[&…]]`. The driver's own parser refuses keys that it
/// does not know, and does not tell a missing port from 5432.
fn parse_url(url: &str) -> Result<BTreeMap<String, String>> {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    // A password may hold `/` or `?` unescaped, and a parameter's value may hold `@`.
    let is_login = |text: &str| !text.split_once('?').is_some_and(|(_, query)| query.contains('='));
    let (login, rest) = rest.split_once('@').filter(|(login, _)| is_login(login)).unwrap_or(("", rest));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (addresses, dbname) = rest.split_once('/').unwrap_or((rest, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = addresses
        .split(',')
        .map(|address| address.rsplit_once(':').filter(|_| !address.ends_with(']')).unwrap_or((address, "")))
        .map(|(host, port)| (host.trim_matches(['[', ']']), port))
        .unzip();
    let decode = |text: &str| percent_decode_str(text).decode_utf8().map(String::from);
    let mut given = BTreeMap::<String, String>::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (key, value) = pair.split_once('=').context("a parameter has no value")?;
        let value = match given.get(key).filter(|_| ["host", "hostaddr", "port"].contains(&key)) {
            Some(earlier) => format!("{earlier},{}", decode(value)?),
            None => decode(value)?,
        };
        given.insert(decode(key)?, value);
    }
    let (hosts, ports) = (hosts.join(","), ports.join(","));
    for (key, value) in [("user", user), ("password", password), ("host", &hosts), ("port", &ports), ("dbname", dbname)]
    {
        given.entry(key.into()).or_insert(decode(value)?);
    }
    Ok(given)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(url: &str, variables: &[(&str, &str)]) -> String {
        let variable =
            |name: &str| variables.iter().find(|(known, _)| *known == name).map(|(_, value)| (*value).into());
        Parameters::read(url, variable).unwrap().0.iter().map(|(key, value)| format!("{key}={value}")).join(" ")
    }

    #[test]
    fn urls_are_read_as_libpq_reads_them() {
        for (url, expected) in [
            ("postgres://", ""),
            ("postgres://u:p%40/?x@a,[::1]:6,b:7/d%20b", "dbname=d b host=a,::1,b password=p@/?x port=,6,7 user=u"),
            ("postgresql://[::1]/d?user=me@work&dbname=e", "dbname=e host=::1 user=me@work"),
            ("postgres://%2Frun%2Fpostgresql/d?options=-c%20a=b+c", "dbname=d host=/run/postgresql options=-c a=b+c"),
            ("postgres://a?host=b&host=c&port=1", "host=b,c port=1"),
        ] {
            assert_eq!(read(url, &[]), expected);
        }
    }

    #[test]
    fn variables_fill_in_what_the_url_leaves_out() {
        let variables = [("PGHOST", "far"), ("PGPORT", "6"), ("PGSSLMODE", "require"), ("PGUSER", "")];
        assert_eq!(read("postgres://near?sslmode=disable", &variables), "host=near port=6 sslmode=disable");
        assert_eq!(read("postgres:///d", &variables), "dbname=d host=far port=6 sslmode=require");
    }

    #[test]
    fn any_password_reaches_the_driver_whole() {
        let parameters = Parameters::read("postgres://", |name| (name == "PGPASSWORD").then(|| r"a' host='b\".into()));
        assert_eq!(parameters.unwrap().into_config().unwrap().get_password(), Some(&br"a' host='b\"[..]));
    }
}
