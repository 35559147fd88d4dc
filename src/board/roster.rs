//! The engines and agents on offer. The command line fixes them, and a request can only choose among them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Config;
use super::error::{Refusal, StartError};
use crate::game::Variant;
use crate::host::agent;
use crate::host::client::{Client, ClientError};
use crate::host::interrupt::Interrupt;
use crate::host::own_engine;
use crate::host::process::Launch;
use crate::protocol::OptionDeclaration;
use crate::protocol::Setting;
use crate::view::Offer;
use crate::view::roster::{control, describe_agent, describe_engine};

/// How long an engine may keep us waiting for an answer that is due.
pub const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Engine {
    pub name: String,
    launch: Launch,
    options: Vec<OptionDeclaration>,
    interrupt: Interrupt,
}

impl Engine {
    /// Runs a program once, to learn its name and options.
    fn meet(program: &Path, interrupt: &Interrupt) -> Result<Self, ClientError> {
        let (launch, interrupt) = (Launch::new(program), interrupt.clone());
        let mut engine = Self { name: stem(program), launch, options: Vec::new(), interrupt };
        let client = engine.start()?;
        engine.name = client.name().map_or(engine.name, str::to_owned);
        engine.options = client.options().to_vec();
        client.quit();
        Ok(engine)
    }

    pub fn start(&self) -> Result<Client, ClientError> {
        Client::start(&self.launch, self.interrupt.clone(), None, PATIENCE)
    }

    /// Whether the page may set this option.
    pub fn exposes(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.get_name() == name && control(option).is_some())
    }
}

#[derive(Debug)]
pub struct Agent {
    pub name: String,
    pub settings: Vec<Setting>,
}

#[derive(Debug, Default)]
pub struct Roster {
    engines: Vec<Engine>,
    agents: Vec<Agent>,
}

impl Roster {
    pub fn new(config: &Config, interrupt: &Interrupt) -> Result<Self, StartError> {
        let mut roster = Self::default();
        let programs: Vec<PathBuf> =
            if config.engines.is_empty() { vec![own_engine()?] } else { config.engines.clone() };
        for program in programs {
            let engine =
                Engine::meet(&program, interrupt).map_err(|error| StartError::Engine(program, error))?;
            let name = unique(&engine.name, |name| roster.engine(name).is_ok());
            roster.engines.push(Engine { name, ..engine });
        }
        let built_in = crate::protocol::agent::BUILT_IN.iter().map(|&(name, _)| name);
        for source in built_in.chain(config.agents.iter().map(String::as_str)) {
            let settings =
                agent::load(source).map_err(|error| StartError::Agent(source.to_owned(), error))?;
            let name = unique(&stem(source.as_ref()), |name| roster.agent(name).is_ok());
            roster.agents.push(Agent { name, settings });
        }
        Ok(roster)
    }

    pub fn engine(&self, name: &str) -> Result<&Engine, Refusal> {
        let found = self.engines.iter().find(|engine| engine.name == name);
        found.ok_or_else(|| Refusal::Unknown("engine", name.to_owned()))
    }

    pub fn agent(&self, name: &str) -> Result<&Agent, Refusal> {
        let found = self.agents.iter().find(|agent| agent.name == name);
        found.ok_or_else(|| Refusal::Unknown("agent", name.to_owned()))
    }

    pub fn offer(&self, variant: Option<Variant>) -> Offer {
        Offer {
            variant: variant.map(|variant| variant.name),
            engines: self
                .engines
                .iter()
                .map(|engine| describe_engine(&engine.name, &engine.options))
                .collect(),
            agents: self.agents.iter().map(|agent| describe_agent(&agent.name, &agent.settings)).collect(),
        }
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Numbers a name if it is taken, as it is by two builds of one engine.
fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidates =
        [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
    candidates.find(|candidate| !is_taken(candidate)).expect("the numbers do not run out")
}
