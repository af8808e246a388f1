//! Finds out what has changed by comparing, so that no code has to remember to say so.

use std::{ops::Deref, sync::Arc};

/// The inputs that some work was last done for.
pub struct Seen<T>(Option<T>);

impl<T: PartialEq> Seen<T> {
    /// Remembers `inputs`, and returns whether they differ from the last. The first ones do.
    pub fn is_new(&mut self, inputs: T) -> bool {
        let last = self.0.replace(inputs);
        last != self.0
    }
}

impl<T> Default for Seen<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// A large value that is cheap to copy and to compare: it equals only its own unedited copies.
#[derive(Debug, Default)]
pub struct Shared<T: ?Sized>(Arc<T>);

impl<T: ?Sized> Shared<T> {
    pub fn new(value: impl Into<Arc<T>>) -> Self {
        Self(value.into())
    }
}

impl<T: Clone> Shared<T> {
    /// Gives the value to change. It then differs from every copy that was made before.
    pub fn edit(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
