//! Lets a kind of source, reader or target join with one line.

/// Declares each module, and lists its value in `REGISTERED`, in the order that users see.
macro_rules! register {
    ($trait:ty: $($module:ident::$value:ident,)+) => {
        $(mod $module;)+
        pub const REGISTERED: &[&$trait] = &[$(&$module::$value),+];
    };
}
