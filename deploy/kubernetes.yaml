# Push the image to your registry, name it below, then: kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: vocaltract
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: vocaltract}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: vocaltract}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set VOCALTRACT_PORT and the like, among the service's own settings.
      enableServiceLinks: false
      # Longer than VOCALTRACT_DRAIN_SECONDS and VOCALTRACT_SHUTDOWN_SECONDS together.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: vocaltract}
      containers:
        - name: vocaltract
          image: vocaltract:0.1.0
          ports:
            - {name: http, containerPort: 8000}
          env:
            # Requests keep coming until every node has heard that the pod is stopping.
            - {name: VOCALTRACT_DRAIN_SECONDS, value: "5"}
            - {name: VOCALTRACT_ALLOWED_ORIGINS, value: ""}
            # kubectl create secret generic vocaltract --from-literal=api-key="$(openssl rand -hex 32)"
            - name: VOCALTRACT_API_KEY
              valueFrom:
                secretKeyRef: {name: vocaltract, key: api-key}
          resources:
            requests: {cpu: "1", memory: 600Mi}
            limits: {cpu: "2", memory: 2Gi}
          startupProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: vocaltract
spec:
  selector: {app.kubernetes.io/name: vocaltract}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: vocaltract
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: vocaltract}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: vocaltract
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: vocaltract}
