//! The fields of an ai object that only a build with the `train` feature has. They try a change without another build.

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use serde_json::Value;

use crate::ai::{Level, Plan, Profile, Tunables};
use crate::rules::find_named;

pub struct Trial {
    tunables: Option<Tunables>,
    /// In place of the ladder's.
    rung: Option<Level>,
}

impl Trial {
    /// Returns the rest of the object too.
    pub fn take_from(mut description: Value, profile: &Profile) -> Result<(Value, Self)> {
        let mut take = |name| description.as_object_mut().and_then(|fields| fields.shift_remove(name));
        let tunables = take("tunables").map(|changes| changed_tunables(changes, profile)).transpose()?;
        let rung = take("rung").map(serde_json::from_value).transpose()?;
        Ok((description, Self { tunables, rung }))
    }

    pub fn apply(self, plan: Plan, profile: &Profile) -> Plan {
        let plan = Plan { tunables: self.tunables, ..plan };
        match self.rung {
            Some(level) => plan.at(level, profile),
            None => plan,
        }
    }
}

fn changed_tunables(changes: Value, profile: &Profile) -> Result<Tunables> {
    let mut tunables = profile.tunables.context("this game has no search parameters")?;
    for (name, value) in serde_json::from_value::<IndexMap<String, i32>>(changes)? {
        let tunable = find_named("search parameter", &name, tunables.each(), |tunable| tunable.name)?;
        let (least, most) = tunable.range.clone().into_inner();
        ensure!(tunable.range.contains(&value), "{name} must be from {least} to {most}, not {value}");
        *tunable.value = value;
    }
    Ok(tunables)
}
