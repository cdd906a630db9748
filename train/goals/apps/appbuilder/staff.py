"""A staff directory with leave requests, made of Flask-AppBuilder, on the database in the current folder."""

import os

from flask import Flask, Response, redirect
from flask_appbuilder import AppBuilder, Model, ModelView, action
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, String, Table, Text
from sqlalchemy.orm import relationship


class Named:
    id = Column(Integer, primary_key=True)
    name = Column(String(100), nullable=False)

    def __repr__(self) -> str:
        return self.name


class Department(Named, Model):
    __tablename__ = "department"
    floor = Column(Integer)


class Skill(Named, Model):
    __tablename__ = "skill"


employee_skill = Table(
    "employee_skill",
    Model.metadata,
    Column("employee_id", ForeignKey("employee.id")),
    Column("skill_id", ForeignKey("skill.id")),
)


class Employee(Named, Model):
    __tablename__ = "employee"
    job_title = Column(String(100))
    phone = Column(String(20))
    start_date = Column(Date)
    works_remotely = Column(Boolean, default=False)
    department_id = Column(ForeignKey("department.id"), nullable=False)
    department = relationship(Department)
    skills = relationship(Skill, secondary=employee_skill)


class Leave(Model):
    __tablename__ = "leave"
    id = Column(Integer, primary_key=True)
    employee_id = Column(ForeignKey("employee.id"), nullable=False)
    employee = relationship(Employee)
    first_day = Column(Date, nullable=False)
    last_day = Column(Date, nullable=False)
    reason = Column(Text)
    approved = Column(Boolean, default=False)


class Employees(ModelView):
    datamodel = SQLAInterface(Employee)
    list_columns = ["name", "job_title", "department.name", "start_date"]
    label_columns = {"department.name": "Department"}
    add_columns = ["name", "job_title", "department", "phone", "start_date", "works_remotely", "skills"]
    edit_columns = show_columns = add_columns


class Departments(ModelView):
    datamodel = SQLAInterface(Department)
    list_columns = add_columns = edit_columns = ["name", "floor"]
    related_views = [Employees]


class Skills(ModelView):
    datamodel = SQLAInterface(Skill)


class Leaves(ModelView):
    datamodel = SQLAInterface(Leave)
    add_columns = edit_columns = ["employee", "first_day", "last_day", "reason"]
    list_columns = show_columns = [*add_columns, "approved"]

    @action("approve", "Approve", "Approve this leave?", "fa-check")
    def approve(self, chosen: Leave | list[Leave]) -> Response:
        for leave in chosen if isinstance(chosen, list) else [chosen]:
            leave.approved = True
            self.datamodel.edit(leave)
        return redirect("/leaves/list/")


app = Flask(__name__)
app.config.update(
    APP_NAME="Staff directory",
    SECRET_KEY="only-for-loopback",
    SQLALCHEMY_DATABASE_URI="sqlite:///" + os.path.abspath("staff.db"),
)
with app.app_context():
    db = SQLA(app)
    builder = AppBuilder(app, db.session)
    Model.metadata.create_all(db.engine)
    builder.add_view(Employees, "Employees", category="People")
    builder.add_view(Leaves, "Leave requests", category="People")
    builder.add_view(Departments, "Departments", category="Company")
    builder.add_view(Skills, "Skills", category="Company")
