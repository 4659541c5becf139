//! The fitted models that judge a determinization: the policy and the evaluation.

pub mod evaluation;
pub mod policy;
mod policy_context;
