"""Builds the family of each column, and of each entry under `families`."""

from __future__ import annotations

from weft.checks.data import Data
from weft.checks.scope import Declaration, Scope
from weft.checks.terms import Terms
from weft.checks.via import check_row, check_steps
from weft.model import Family, Query, RowMember


def check_families(scope: Scope, data: Data) -> dict[Declaration, Family]:
    families = {}
    for declaration, column in data.columns.items():
        if entity_type := data.entity_types.get(declaration):
            held = (*entity_type.components, *(mark for mark in entity_type.marks if mark.is_list))
            row = tuple(RowMember(component, False, not component.tracked) for component in held)
        elif column.value or column.kind == "relation":
            row = (RowMember(column, True, column.value is not None and not column.tracked),)
        else:
            row = ()
        families[declaration] = Family(column.id, column.name, column.doc, Query((column,)), row)
    for declaration in scope.sections["families"]:
        terms = Terms(scope, data, declaration.options)
        members = [*terms.all, *terms.any, *terms.optional]
        row = terms.row(members, {member for member in members if not member.tracked})
        check_steps(scope, data, declaration.options, terms)
        check_row(declaration.options, terms, [member.column.name.member for member in row])
        families[declaration] = Family(
            id=len(families) + 1,
            name=declaration.name,
            doc=declaration.options.doc(),
            query=terms.query(scope.report, declaration.owner),
            row=row,
            unmentioned=terms.unmentioned(),
        )
    return families
