//! Small records kept as JSON. One table serves every kind, which keeps the schema quick to parse.

use std::{any::TypeId, sync::Arc};

use super::{Tx, values::Json};
use crate::model::{Document, Error, Result};

impl Tx<'_> {
    pub fn find<D: Document>(&self, name: &str) -> Result<Option<D>> {
        let sql = "SELECT body FROM documents WHERE kind = ? AND name = ?";
        self.one(sql, (D::KIND, name), |row| Ok(row.get::<_, Json<D>>(0)?.0))
    }

    /// Like [`Self::find`], but a missing one is an error that offers the nearest name.
    pub fn get<D: Document>(&self, name: &str) -> Result<D> {
        match self.find(name)? {
            Some(document) => Ok(document),
            None => Err(Error::unknown(D::KIND, name, self.list::<D>()?.iter().map(D::name))),
        }
    }

    /// All of a kind, in name order.
    pub fn list<D: Document>(&self) -> Result<Vec<D>> {
        let sql = "SELECT body FROM documents WHERE kind = ? ORDER BY name";
        self.all(sql, [D::KIND], |row| Ok(row.get::<_, Json<D>>(0)?.0))
    }

    /// All definitions of a kind, read again only after some definition has changed.
    pub fn cached<D: Document + Send + Sync>(&self) -> Result<Arc<[D]>> {
        let catalog = &self.store.catalog;
        if let Some(all) = catalog.borrow().documents.get(&TypeId::of::<D>()).and_then(|all| all.downcast_ref()) {
            return Ok(Arc::clone(all));
        }
        let all: Arc<[D]> = self.list()?.into();
        catalog.borrow_mut().documents.insert(TypeId::of::<D>(), Box::new(Arc::clone(&all)));
        Ok(all)
    }

    pub fn save<D: Document>(&self, document: &D) -> Result<()> {
        self.run("REPLACE INTO documents VALUES (?, ?, ?)", (D::KIND, document.name(), Json(document)))?;
        if D::DEFINES { self.redefine() } else { Ok(()) }
    }

    pub fn remove<D: Document>(&self, name: &str) -> Result<()> {
        self.run("DELETE FROM documents WHERE kind = ? AND name = ?", (D::KIND, name))?;
        if D::DEFINES { self.redefine() } else { Ok(()) }
    }
}
