//! How a saved type stands for a working one.
//!
//! Each macro defines a saved type and both of its conversions. They name every field and variant, so a change to a
//! working type stops the build here, and cannot change a file. `saved as working` joins two names that differ.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::fault::Result;
use crate::engine::game::Pair;

pub trait Frozen<Working>: Sized {
    fn freeze(working: &Working) -> Self;

    fn thaw(self) -> Result<Working>;
}

macro_rules! saved_type {
    ($definition:item) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $definition
    };
}
pub(crate) use saved_type;

/// `fresh` gives values to the working fields that are not saved.
macro_rules! saved_struct {
    (
        $(#[$attribute:meta])*
        $name:ident for $working:ty { $($(#[$detail:meta])* $field:ident $(as $own:ident)?: $kind:ty),* $(,)? }
        $(fresh { $($unsaved:ident: $value:expr),* })?
    ) => {
        $crate::storage::saved::mirror::saved_type! {
            $(#[$attribute])*
            pub struct $name { $($(#[$detail])* pub $field: $kind),* }
        }

        impl $crate::storage::saved::mirror::Frozen<$working> for $name {
            fn freeze(working: &$working) -> Self {
                type Working = $working;
                let Working { $($($own:)? $field,)* $($($unsaved: _),*)? } = working;
                Self { $($field: $crate::storage::saved::mirror::Frozen::freeze($field)),* }
            }

            fn thaw(self) -> $crate::engine::fault::Result<$working> {
                type Working = $working;
                $(let $field = $crate::storage::saved::mirror::Frozen::thaw(self.$field)?;)*
                Ok(Working { $($($own:)? $field,)* $($($unsaved: $value),*)? })
            }
        }
    };
}
pub(crate) use saved_struct;

/// A tuple's parts are given names, which the file does not hold.
macro_rules! saved_enum {
    (
        $(#[$attribute:meta])*
        $name:ident for $working:ty {
            $($variant:ident
                $(($($part:ident: $part_kind:ty),*))?
                $({ $($(#[$detail:meta])* $field:ident $(as $own:ident)?: $kind:ty),* $(,)? })?
            ),* $(,)?
        }
    ) => {
        $crate::storage::saved::mirror::saved_type! {
            #[serde(rename_all = "kebab-case")]
            $(#[$attribute])*
            pub enum $name { $($variant $(($($part_kind),*))? $({ $($(#[$detail])* $field: $kind),* })?),* }
        }

        impl $crate::storage::saved::mirror::Frozen<$working> for $name {
            fn freeze(working: &$working) -> Self {
                type Working = $working;
                match working {
                    $(Working::$variant $(($($part),*))? $({ $($($own:)? $field),* })? => Self::$variant
                        $(($($crate::storage::saved::mirror::Frozen::freeze($part)),*))?
                        $({ $($field: $crate::storage::saved::mirror::Frozen::freeze($field)),* })?),*
                }
            }

            fn thaw(self) -> $crate::engine::fault::Result<$working> {
                type Working = $working;
                Ok(match self {
                    $(Self::$variant $(($($part),*))? $({ $($field),* })? => {
                        $($(let $part = $crate::storage::saved::mirror::Frozen::thaw($part)?;)*)?
                        $($(let $field = $crate::storage::saved::mirror::Frozen::thaw($field)?;)*)?
                        Working::$variant $(($($part),*))? $({ $($($own:)? $field),* })?
                    })*
                })
            }
        }
    };
}
pub(crate) use saved_enum;

/// For working types that wrap a number.
macro_rules! saved_as_number {
    ($($working:ident: $number:ty),* $(,)?) => {$(
        impl $crate::storage::saved::mirror::Frozen<$working> for $number {
            fn freeze(working: &$working) -> Self {
                working.0
            }

            fn thaw(self) -> $crate::engine::fault::Result<$working> {
                Ok($working(self))
            }
        }
    )*};
}
pub(crate) use saved_as_number;

/// For working types that are written as a player would write them in a design.
macro_rules! saved_as_text {
    ($($working:ty),*) => {$(
        impl $crate::storage::saved::mirror::Frozen<$working> for String {
            fn freeze(working: &$working) -> Self {
                working.to_string()
            }

            fn thaw(self) -> $crate::engine::fault::Result<$working> {
                self.try_into()
            }
        }
    )*};
}
pub(crate) use saved_as_text;

macro_rules! saved_as_it_is {
    ($($plain:ty),*) => {$(
        impl Frozen<$plain> for $plain {
            fn freeze(working: &$plain) -> Self {
                working.clone()
            }

            fn thaw(self) -> Result<$plain> {
                Ok(self)
            }
        }
    )*};
}

saved_as_it_is!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, String, chrono::NaiveDate, [u8; 2]);

impl<Working, Saved: Frozen<Working>> Frozen<Option<Working>> for Option<Saved> {
    fn freeze(working: &Option<Working>) -> Self {
        working.as_ref().map(Saved::freeze)
    }

    fn thaw(self) -> Result<Option<Working>> {
        self.map(Saved::thaw).transpose()
    }
}

impl<Working, Saved: Frozen<Working>> Frozen<Vec<Working>> for Vec<Saved> {
    fn freeze(working: &Vec<Working>) -> Self {
        working.iter().map(Saved::freeze).collect()
    }

    fn thaw(self) -> Result<Vec<Working>> {
        self.into_iter().map(Saved::thaw).collect()
    }
}

impl<Working, Saved: Frozen<Working>> Frozen<[Working; 3]> for [Saved; 3] {
    fn freeze(working: &[Working; 3]) -> Self {
        working.each_ref().map(Saved::freeze)
    }

    fn thaw(self) -> Result<[Working; 3]> {
        let [first, second, third] = self;
        Ok([first.thaw()?, second.thaw()?, third.thaw()?])
    }
}

impl<Working, Saved: Frozen<Working>> Frozen<Box<Working>> for Box<Saved> {
    fn freeze(working: &Box<Working>) -> Self {
        Box::new(Saved::freeze(working))
    }

    fn thaw(self) -> Result<Box<Working>> {
        Saved::thaw(*self).map(Box::new)
    }
}

impl<Working, Saved: Frozen<Working>> Frozen<Arc<Working>> for Box<Saved> {
    fn freeze(working: &Arc<Working>) -> Self {
        Box::new(Saved::freeze(working))
    }

    fn thaw(self) -> Result<Arc<Working>> {
        Saved::thaw(*self).map(Arc::new)
    }
}

impl<One, Two, SavedOne: Frozen<One>, SavedTwo: Frozen<Two>> Frozen<(One, Two)> for (SavedOne, SavedTwo) {
    fn freeze((one, two): &(One, Two)) -> Self {
        (SavedOne::freeze(one), SavedTwo::freeze(two))
    }

    fn thaw(self) -> Result<(One, Two)> {
        Ok((self.0.thaw()?, self.1.thaw()?))
    }
}

impl<Key: Ord, SavedKey: Frozen<Key> + Ord> Frozen<BTreeMap<Key, u8>> for BTreeMap<SavedKey, u8> {
    fn freeze(working: &BTreeMap<Key, u8>) -> Self {
        working.iter().map(|(key, &figure)| (SavedKey::freeze(key), figure)).collect()
    }

    fn thaw(self) -> Result<BTreeMap<Key, u8>> {
        self.into_iter().map(|(key, figure)| Ok((key.thaw()?, figure))).collect()
    }
}

saved_type! {
    #[derive(Default, PartialEq)]
    pub struct SavedPair<T> {
        pub attacker: T,
        pub defender: T,
    }
}

impl<Working, Saved: Frozen<Working>> Frozen<Pair<Working>> for SavedPair<Saved> {
    fn freeze(working: &Pair<Working>) -> Self {
        Self { attacker: Saved::freeze(&working.attacker), defender: Saved::freeze(&working.defender) }
    }

    fn thaw(self) -> Result<Pair<Working>> {
        Ok(Pair::new(self.attacker.thaw()?, self.defender.thaw()?))
    }
}

/// For leaving out of the file what it can do without.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
