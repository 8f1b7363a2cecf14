c = get_config()

c.CourseDirectory.course_id = "gsptutor"
c.ClearSolutions.code_stub = {"python": "pass  # Replace this line with your code."}
c.Execute.timeout = 300
